//! The travelling salesperson, bounded by the reduced cost matrix of Little, Murty, Sweeney and
//! Karel (1963).

use crate::decimal::{Decimal, Scale, after_title, looks_numeric};
use crate::{Model, cycle, within};
use lopper::{Cost, Optimise, Problem, Solution};
use lopper_view::check::numbers;
use lopper_view::scene::{Ground, Scene, Spot};
use lopper_view::text::{Line, counted, joined, uncommented};
use lopper_view::{At, Costing, Entry, Error, Explain, Script};
use serde_json::Value;

/// A search keeps a matrix for each city on its path.
const MOST_CITIES: usize = 200;

const NO_ROAD: i64 = i64::MAX;

/// Tours from the first city. Costs may differ by direction, so a tour and its reverse are two.
#[derive(Clone, Debug)]
pub struct Tsp {
    cities: usize,
    /// From each city to each, row by row.
    costs: Vec<i64>,
    scale: Scale,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    path: Vec<usize>,
    reduced: Reduced,
}

/// The costs of the roads still open, less what every tour must pay anyway.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Reduced {
    costs: Vec<i64>,
    paid: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Refusal {
    NoRoad,
    NoWayBack,
}

fn is_no_road(field: &str) -> bool {
    ["inf", "infinity", "∞", "-", "x"].contains(&field.to_lowercase().as_str())
}

/// A row's costs, without any name before them.
fn read_row(line: Line) -> Result<Vec<Option<Decimal>>, Error> {
    let costs = line.fields().skip_while(|field| !looks_numeric(field) && !is_no_road(field));
    costs
        .map(|field| (!is_no_road(field)).then(|| Decimal::read(field, line)).transpose())
        .collect()
}

impl Tsp {
    /// Reads a matrix, a row to a line, perhaps after its size. `inf` or `-` means no road.
    ///
    /// # Errors
    /// If it is not square, or has more than 200 cities.
    pub fn read(text: &str) -> Result<Self, Error> {
        if let Some(line) =
            uncommented(text).find(|line| line.text.to_uppercase().starts_with("EDGE_WEIGHT_TYPE"))
        {
            return Err(
                line.fault("this is a TSPLIB file, and only a plain matrix of costs can be read")
            );
        }
        let lines: Vec<Line> = uncommented(text).collect();
        let width = lines.last().map_or(Ok(0), |&line| read_row(line).map(|row| row.len()))?;
        let is_title = |line: &&Line| {
            line.fields().any(|field| !looks_numeric(field) && !is_no_road(field))
                && !read_row(**line).is_ok_and(|row| row.len() == width && width > 0)
        };
        let (titles, lines) = lines.split_at(lines.iter().take_while(is_title).count());
        Self::from_lines(lines).map_err(|error| after_title(titles.last().copied(), error))
    }

    fn from_lines(lines: &[Line]) -> Result<Self, Error> {
        within(lines.len().saturating_sub(1), MOST_CITIES, "cities")?;
        let mut rows = lines
            .iter()
            .map(|&line| Ok((line, read_row(line)?)))
            .collect::<Result<Vec<_>, Error>>()?;
        if let [(line, first), _, ..] = &rows[..]
            && let [Some(size)] = first[..]
        {
            if size.count() != Some(rows.len() - 1) {
                return Err(line.fault(format!(
                    "this size is not that of the {} after it",
                    counted(rows.len() - 1, "row")
                )));
            }
            rows.remove(0);
        }
        let cities = within(rows.len(), MOST_CITIES, "cities")?;
        if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != cities) {
            let (numbers, rows) = (counted(row.len(), "cost"), counted(cities, "row"));
            return Err(line.fault(format!("this row has {numbers}, but the matrix has {rows}")));
        } else if cities == 0 {
            return Err(Error::Input("there is no matrix in it".into()));
        }
        // Files fill the diagonal with anything, some with a number too large for a cost.
        let roads = || {
            rows.iter()
                .flat_map(|(_, row)| row)
                .enumerate()
                .map(|(place, cost)| cost.filter(|_| place % (cities + 1) != 0))
        };
        let scale = Scale::of(roads().flatten());
        let costs = roads()
            .map(|cost| cost.map_or(Ok(NO_ROAD), |cost| cost.in_units(scale)))
            .collect::<Result<_, _>>()?;
        Ok(Self { cities, costs, scale })
    }

    pub(crate) fn size(&self) -> usize {
        self.cities
    }

    pub(crate) fn first(&self, cities: usize) -> Self {
        let costs = self
            .costs
            .chunks(self.cities)
            .take(cities)
            .flat_map(|row| &row[..cities])
            .copied()
            .collect();
        Self { cities, costs, scale: self.scale }
    }

    fn road(&self, from: usize, to: usize) -> Option<Cost> {
        Some(self.costs[from * self.cities + to]).filter(|&cost| cost != NO_ROAD).map(Cost::from)
    }

    fn row(&self, city: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        city * self.cities..(city + 1) * self.cities
    }

    fn column(&self, city: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (city..self.costs.len()).step_by(self.cities)
    }

    /// Every tour leaves each city once and enters it once, so it pays the least of each row and column.
    fn reduce(&self, mut reduced: Reduced) -> Reduced {
        (0..self.cities).for_each(|city| reduced.take_least(self.row(city)));
        (0..self.cities).for_each(|city| reduced.take_least(self.column(city)));
        reduced
    }
}

impl Reduced {
    fn take_least(&mut self, line: impl Iterator<Item = usize> + Clone) {
        let least = line.clone().map(|place| self.costs[place]).min().unwrap_or(0);
        if least != 0 && least != NO_ROAD {
            self.paid += Cost::from(least);
            for place in line {
                self.costs[place] -= if self.costs[place] == NO_ROAD { 0 } else { least };
            }
        }
    }
}

impl Problem for Tsp {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = Reduced;

    fn start(&self) -> State {
        State {
            path: vec![0],
            reduced: self.reduce(Reduced { costs: self.costs.clone(), paid: 0 }),
        }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        (0..self.cities).filter(|city| !state.path.contains(city)).collect()
    }

    fn test(&self, State { path, .. }: &State, city: usize) -> Result<(), Refusal> {
        self.road(path[path.len() - 1], city).ok_or(Refusal::NoRoad)?;
        if path.len() + 1 == self.cities && self.road(city, 0).is_none() {
            Err(Refusal::NoWayBack)
        } else {
            Ok(())
        }
    }

    fn choose(&self, state: &mut State, city: usize) -> Reduced {
        let (from, mut next) = (state.path[state.path.len() - 1], state.reduced.clone());
        state.path.push(city);
        next.paid += Cost::from(next.costs[from * self.cities + city]);
        let too_soon_home = (!self.is_solution(state)).then_some(city * self.cities);
        self.row(from)
            .chain(self.column(city))
            .chain(too_soon_home)
            .for_each(|place| next.costs[place] = NO_ROAD);
        std::mem::replace(&mut state.reduced, self.reduce(next))
    }

    fn undo(&self, state: &mut State, _: usize, before: Reduced) {
        state.path.pop();
        state.reduced = before;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.path.len() == self.cities
    }
}

impl Optimise for Tsp {
    fn cost(&self, State { path, .. }: &State) -> Cost {
        path.iter()
            .zip(path[1..].iter().chain([&0]))
            .filter_map(|(&from, &to)| self.road(from, to))
            .sum()
    }

    fn lower_bound(&self, state: &State) -> Cost {
        state.reduced.paid
    }
}

impl Explain for Tsp {
    const ROUTINES: [&str; 2] = ["Tour", "Bound"];

    fn script(&self) -> Script {
        Script {
            name: "travel",
            level: "k",
            done: "this is the best tour yet",
            each: "city c not yet visited",
            refused: "no road leads to c",
            choose: "go on to c",
            undo: "step back from c",
        }
    }

    fn title(&self) -> String {
        format!(
            "The shortest tour of {} {}",
            self.cities,
            if self.cities == 1 { "city" } else { "cities" }
        )
    }

    fn remarks(&self) -> Vec<String> {
        vec!["xk is the k-th city visited, and the first is fixed. ĉ comes from the reduced cost matrix.".into()]
    }

    fn fixed(&self, base: usize) -> Option<String> {
        Some(base.to_string())
    }

    fn value(&self, at: At<State>, city: usize) -> String {
        (city + at.base).to_string()
    }

    fn attempt(&self, at: At<State>, city: usize) -> String {
        format!("going from city {} to {}", at.state.path[at.depth] + at.base, city + at.base)
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::NoRoad => "there is no such road".into(),
            Refusal::NoWayBack => {
                format!("it is the last, and no road leads back to city {}", at.base)
            }
        }
    }

    /// Only the roads that are taken have their costs written on them.
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        const MOST_WITH_ROADS: usize = 16;
        let home = self.is_solution(at.state).then_some(0);
        let path: Vec<usize> = at.state.path.iter().copied().chain(home).collect();
        let legs =
            path.windows(2).filter_map(|leg| Some((leg[0], leg[1], self.road(leg[0], leg[1])?)));
        let so_far = self.cost_text(legs.clone().map(|(.., cost)| cost).sum());
        let mut edges: Vec<_> =
            legs.map(|(from, to, cost)| (from, to, self.cost_text(cost))).collect();
        if self.cities <= MOST_WITH_ROADS {
            let pairs = (0..self.costs.len()).map(|road| (road / self.cities, road % self.cities));
            let roads = pairs.filter(|&(from, to)| self.road(from, to).is_some());
            edges.extend(roads.map(|(from, to)| (from, to, String::new())));
        }
        let ground = Ground::Graph { colours: vec![None; self.cities], edges };
        Some(Scene { ground, path, ringed: vec![0], caption: format!("cost so far {so_far}") })
    }

    fn spot(&self, _: At<State>, city: usize) -> Option<Spot> {
        Some(Spot::at(city))
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.path.len() as u64)
    }

    fn costing(&self) -> Option<Costing<Self>> {
        Some(Costing::default())
    }

    fn cost_text(&self, cost: Cost) -> String {
        self.scale.write(cost)
    }

    fn read(&self, text: &str, base: usize) -> Result<Vec<Entry>, Error> {
        Ok(cycle::after(&base.to_string(), numbers(text)?, "city"))
    }
}

impl Model for Tsp {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.state.path.iter().map(|city| city + 1).collect()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(joined(solution.state.path.iter().chain([&0]).map(|city| city + 1), " → "))
    }
}
