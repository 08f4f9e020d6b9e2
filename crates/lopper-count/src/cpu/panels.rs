//! The lists of placements that all the threads working on one panel share.

use super::join::{Extensions, SlicedStarts};
use super::wavefront::Starts;
use crate::plan::Tile;
use crate::threads::locked;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// A colour's placements in the even columns, in the form that its kernel reads.
pub(super) enum StartLists {
    Join(SlicedStarts),
    Wavefront(Starts),
}

/// The lists that one choice of `Re`, or of `Ro`, fixes. `Re` gives the rows of black's starts and
/// of white's extensions; `Ro` those of white's starts and of black's extensions.
pub(super) struct Side {
    pub starts: StartLists,
    /// Only the join lists its extensions.
    pub extensions: Option<Extensions>,
}

/// The side of each `Re` in a panel, made by the first thread that needs it.
pub(super) type Panel = Vec<OnceLock<Side>>;

/// A panel's first tile, and its choices of `Re`. The tile alone would not do, because a forecast
/// works on parts of panels.
type PanelKey = (u64, Vec<usize>);

/// The panels that some thread is working on.
#[derive(Default)]
pub(crate) struct Panels(Mutex<HashMap<PanelKey, Weak<Panel>>>);

impl Panels {
    pub(super) fn get(&self, tile: &Tile) -> Arc<Panel> {
        let mut panels = locked(&self.0);
        let key = (tile.panel, tile.re.to_vec());
        if let Some(panel) = panels.get(&key).and_then(Weak::upgrade) {
            return panel;
        }
        panels.retain(|_, panel| panel.strong_count() > 0);
        let panel = Arc::new(tile.re.iter().map(|_| OnceLock::new()).collect());
        panels.insert(key, Arc::downgrade(&panel));
        panel
    }
}
