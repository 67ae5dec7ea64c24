//! Makes a failing script smaller by editing its choices, whatever its pattern.
//!
//! An edit is kept only if its script still fails and ranks lower, and every edit that is tried uses
//! up some of a fixed effort, so it always ends.

mod items;
mod search;
mod values;

use search::Search;
pub use search::{Trier, Verdict};

use super::choice::Script;
use crate::grader::model::Result;

/// In a script of up to this many steps, each item and each value is tried by itself.
const SHORT: usize = 60;
const BOLD_CUTS: usize = 4;

/// The smallest script found that fails as `failing` does.
pub fn shrink(failing: Script, trier: &mut dyn Trier) -> Result<Script> {
    let mut search = Search::new(failing, trier);
    loop {
        let gains = search.gains;
        // Once the items of a long list are alike, taking out any one of them is the same attempt.
        search.take_out_items(BOLD_CUTS)?;
        search.simplify_sites()?;
        search.take_out_items(usize::MAX)?;
        search.close_gaps()?;
        search.lower_values()?;
        if search.gains == gains {
            search.swap_items()?;
            search.change_pairs()?;
        }
        if search.gains == gains {
            return Ok(search.best);
        }
    }
}

fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 0)
}
