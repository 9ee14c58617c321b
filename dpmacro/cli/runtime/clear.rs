//! `memo_dp::clear()`

use crate::keep::clear_kept;
use crate::shelves::clear_shelves;

pub fn clear() {
	clear_kept();
	clear_shelves();
}
