//! The colours of a scene.

/// Colours by their use.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub(crate) paper: &'static str,
    pub(crate) ink: &'static str,
    pub(crate) muted: &'static str,
    pub(crate) line: &'static str,
    pub(crate) squares: [&'static str; 2],
    pub(crate) chosen: &'static str,
    pub(crate) pruned: &'static str,
    pub(crate) answer: &'static str,
    pub(crate) undone: &'static str,
}

impl Palette {
    /// For a file.
    pub const PRINT: Self = Self {
        paper: "#ffffff",
        ink: "#1c2230",
        muted: "#596173",
        line: "#b9bfcb",
        squares: ["#f6efe0", "#e0d0ae"],
        chosen: "#2f4bc7",
        pruned: "#bb2d22",
        answer: "#14733a",
        undone: "#9a5300",
    };

    /// For the lesson's page, whose style sheet sets these for light and for dark.
    pub const THEMED: Self = Self {
        paper: "var(--card)",
        ink: "var(--ink)",
        muted: "var(--muted)",
        line: "var(--line)",
        squares: ["var(--light-square)", "var(--dark-square)"],
        chosen: "var(--chosen)",
        pruned: "var(--pruned)",
        answer: "var(--answer)",
        undone: "var(--undone)",
    };
}
