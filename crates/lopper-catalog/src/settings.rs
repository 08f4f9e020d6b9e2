//! Everything that a user can choose about a search. The command line and a share link both come to
//! this, so their defaults and their rules are the same.

use lopper::{Order, Ties};
use lopper_model::input::{Fault, Input, size};
use lopper_model::{Error, Request, Spec, Style, Want};
use lopper_view::{Numbering, Options};

/// The names of the orders. Least cost stands here with its default rule for ties.
pub const ORDERS: [(&str, Order); 4] = [
    ("dfs", Order::DepthFirst),
    ("bfs", Order::Fifo),
    ("d-search", Order::DSearch),
    ("least-cost", Order::LeastCost(Ties::Newest)),
];

/// The names of the rules for ties.
pub const TIES: [(&str, Ties); 2] = [("newest", Ties::Newest), ("oldest", Ties::Oldest)];

/// How a problem is searched, and by which conventions that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The model, if the user chose one. Otherwise solving takes the quickest, and showing takes the
    /// textbook's.
    pub style: Option<Style>,
    /// The order of the search.
    pub order: Order,
    /// Whether every solution is wanted, or every optimal one.
    pub all: bool,
    /// Without pruning it is brute force.
    pub prune: bool,
    /// Whether it skips states that it has met before.
    pub memoize: bool,
    /// How nodes are numbered, if the user said so. Otherwise the state space decides.
    pub numbering: Option<Numbering>,
    /// What rows, columns, items and vertices count from.
    pub base: usize,
    /// The most candidates to try.
    pub node_limit: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        let (style, order, numbering, node_limit) = Default::default();
        Self {
            style,
            order,
            all: false,
            prune: true,
            memoize: false,
            numbering,
            base: 1,
            node_limit,
        }
    }
}

impl Settings {
    /// The keys of a share link that hold settings.
    pub const KEYS: [&str; 11] = [
        "heuristics",
        "space",
        "test",
        "order",
        "ties",
        "all",
        "prune",
        "memoize",
        "base",
        "numbering",
        "limit",
    ];

    /// The settings of a share link.
    ///
    /// # Errors
    /// If one cannot be read, or does not suit the problem or another setting.
    pub fn read(spec: &Spec, input: &Input) -> Result<Self, Fault> {
        let ties = input.one_of("ties", &TIES)?.unwrap_or_default();
        let settings = Self {
            style: spec.style(input)?,
            order: match input.one_of("order", &ORDERS)?.unwrap_or_default() {
                Order::LeastCost(_) => Order::LeastCost(ties),
                order => order,
            },
            all: input.switch("all")? == Some(true),
            prune: input.switch("prune")? != Some(false),
            memoize: input.switch("memoize")? == Some(true),
            numbering: input.one_of("numbering", &Numbering::NAMED)?,
            base: input.one_of("base", &[("0", 0), ("1", 1)])?.unwrap_or(1),
            node_limit: input.optional("limit", size)?.map(|limit| limit as u64),
        };
        // The page has no flags, so the message names things as its form does.
        let error = Error::Input("memoizing needs the order depth first, and pruning".into());
        settings.checked().map_err(|_| Fault { field: "memoize", error })
    }

    /// A problem's fields, with these settings as a share link holds them.
    pub fn added_to(&self, input: Input) -> Input {
        let (options, Style { space, test, heuristics }) = (self.options(), self.shown_style());
        let is_same_kind =
            |own: Order| std::mem::discriminant(&own) == std::mem::discriminant(&self.order);
        let numbering = Numbering::NAMED.iter().find(|(_, own)| *own == options.numbering);
        input
            .maybe("heuristics", (!heuristics.is_empty()).then_some(heuristics))
            .maybe("space", space.map(|space| space.name))
            .maybe("test", test)
            .maybe("order", ORDERS.iter().find(|(_, own)| is_same_kind(*own)).map(|it| it.0))
            .maybe("ties", (self.order == Order::LeastCost(Ties::Oldest)).then_some("oldest"))
            .maybe("all", self.all.then_some("yes"))
            .maybe("prune", (!self.prune).then_some("no"))
            .maybe("memoize", self.memoize.then_some("yes"))
            .maybe("limit", self.node_limit.map(|_| options.recorded_nodes()))
            .maybe("numbering", numbering.map(|it| it.0))
            .with("base", self.base)
    }

    /// The same settings, if they suit each other.
    ///
    /// # Errors
    /// If they do not.
    pub fn checked(self) -> Result<Self, Error> {
        if self.memoize && !self.request(Want::First).backtracks() {
            return Err(Error::Input("--memoize needs the order dfs, and pruning".into()));
        }
        Ok(self)
    }

    /// The model to show.
    pub fn shown_style(&self) -> Style {
        self.style.unwrap_or_default()
    }

    /// The model to solve with, or `None` for the quickest. Brute force needs the textbook's, because a
    /// quick one offers only candidates that pass.
    pub fn solving_style(&self) -> Option<Style> {
        self.style.or((!self.prune).then(Style::default))
    }

    /// The search that solves, on one thread and with no time limit.
    pub fn request(&self, want: Want) -> Request<'static> {
        let Self { order, prune, memoize, node_limit, .. } = *self;
        let node_limit = node_limit.unwrap_or(u64::MAX);
        Request { order, prune, memoize, node_limit, ..Request::new(want) }
    }

    /// The search that is shown, with no time limit.
    pub fn options(&self) -> Options<'static> {
        let Self { order, all, prune, memoize, base, node_limit, .. } = *self;
        let is_in_full = self.shown_style().space.is_some_and(|space| space.is_numbered_in_full);
        let usual = if is_in_full { Numbering::Full } else { Numbering::Generated };
        let numbering = self.numbering.unwrap_or(usual);
        Options { order, all, prune, memoize, numbering, base, node_limit, ..Options::default() }
    }
}
