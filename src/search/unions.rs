//! The union of any choice of some rows of bits, by a look-up for each few rows.

use std::ops::BitOr;

use crate::model::Mask;

pub const CHUNK: usize = 5;

/// The union of each subset of one chunk of the rows.
pub type Table<Row> = [Row; 1 << CHUNK];

/// How many tables so many rows get: at least the two that every look-up reads.
pub fn tables_for(rows: usize) -> usize {
    rows.div_ceil(CHUNK).max(2)
}

pub fn tabulate<Row>(rows: &[Row], tables: &mut Vec<Table<Row>>)
where
    Row: Copy + Default + BitOr<Output = Row>,
{
    for chunk in 0..tables_for(rows.len()) {
        let mut unions = [Row::default(); 1 << CHUNK];
        for subset in 1..unions.len() {
            let row = rows.get(chunk * CHUNK + subset.trailing_zeros() as usize);
            unions[subset] = unions[subset & (subset - 1)] | row.copied().unwrap_or_default();
        }
        tables.push(unions);
    }
}

/// `tables` starts with those of the rows, and `choice` has no bit past the last of them.
#[inline(always)]
pub fn look_up<Row: Copy + BitOr<Output = Row>>(tables: &[Table<Row>], choice: Mask) -> Row {
    let one = |chunk: usize| tables[chunk][(choice >> (chunk * CHUNK)) as usize % (1 << CHUNK)];
    let mut union = one(1) | one(0);
    if choice >> (2 * CHUNK) != 0 {
        for chunk in 2..=choice.ilog2() as usize / CHUNK {
            union = union | one(chunk);
        }
    }
    union
}
