//! One thread's two kernels, behind the lists of placements that they read.

use super::join::{Extensions, Join, SlicedStarts};
use super::kernel::Kernel;
use super::search::Search;
use super::tally::Tally;
use super::wavefront::{Starts, Wavefront};
use crate::lines::Lines;
use crate::vector::Simd;

/// A colour's placements in the even columns, in the form that its kernel reads.
pub(super) enum StartLists {
    Join(SlicedStarts),
    Wavefront(Starts),
}

pub(super) struct Searcher<S> {
    pub simd: S,
    join: Join,
    wavefront: Box<Wavefront>,
}

impl<S: Simd> Searcher<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, join: Join::new(), wavefront: bytemuck::zeroed_box() }
    }

    pub fn starts(&self, kernel: Kernel, rows: Lines, column_sets: &[Lines]) -> StartLists {
        self.simd.vectorize(
            #[inline(always)]
            || match kernel {
                Kernel::Join => StartLists::Join(SlicedStarts::new::<S>(rows, column_sets)),
                Kernel::Wavefront => StartLists::Wavefront(Starts::new::<S>(rows, column_sets)),
            },
        )
    }

    /// Only the join lists its extensions.
    pub fn extensions(&self, kernel: Kernel, rows: Lines, sets: &[Lines]) -> Option<Extensions> {
        self.simd.vectorize(
            #[inline(always)]
            || if kernel == Kernel::Join { Some(Extensions::new::<S>(rows, sets)) } else { None },
        )
    }

    /// Fills `tally` for each unit of the search, and for the first `ranks` of its sets of columns.
    pub fn tally(
        &mut self,
        starts: &StartLists,
        extensions: Option<&Extensions>,
        search: &Search,
        ranks: usize,
        tally: &mut Tally,
    ) {
        let simd = self.simd;
        tally.reshape(search.wanted.len(), ranks);
        match starts {
            _ if ranks == 0 || search.wanted.is_empty() => {}
            StartLists::Join(starts) => {
                let extensions = extensions.expect("the join lists extensions");
                simd.vectorize(
                    #[inline(always)]
                    || self.join.count(simd, starts, extensions, search, tally),
                );
            }
            StartLists::Wavefront(starts) => simd.vectorize(
                #[inline(always)]
                || self.wavefront.extend(simd, starts, search, tally),
            ),
        }
    }
}
