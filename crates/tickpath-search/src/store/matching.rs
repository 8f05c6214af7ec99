//! The cheapest way to give each row of a table a column of its own: the Hungarian method.
//!
//! Rows join one at a time. Each finds a cheapest chain of rows that give way to one another, in costs from which a
//! price for each row and column is taken. The prices are kept so that no such cost is negative.

/// The cost of a pair that cannot be matched. No sum of real costs comes near it.
pub(crate) const UNMATCHABLE: u32 = u32::MAX;

/// Column 0 stands for the row that is joining.
const MOST_COLUMNS: usize = 65;
/// Tables that fit in so many columns are worth arrays of their own size.
const FEW_COLUMNS: usize = 8;
/// The most columns of an [`assignment`].
pub(crate) const MOST_ASSIGNED: usize = 1023;
const NO_ROW: u16 = u16::MAX;

/// There are no more rows than columns. It gives `None` if no matching avoids [`UNMATCHABLE`].
#[inline]
pub(crate) fn cheapest(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> u32) -> Option<u64> {
    debug_assert!(rows <= columns && columns < MOST_COLUMNS);
    if columns < FEW_COLUMNS {
        in_arrays::<FEW_COLUMNS>(rows, columns, cost).map(|(total, _)| total)
    } else {
        in_arrays::<MOST_COLUMNS>(rows, columns, cost).map(|(total, _)| total)
    }
}

/// The same for a larger table, with the row that each column is given to.
pub(crate) fn assignment(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> u32,
) -> Option<(u64, Vec<Option<usize>>)> {
    let (total, row_in) = in_arrays::<{ MOST_ASSIGNED + 1 }>(rows, columns, cost)?;
    Some((total, row_in[1..=columns].iter().map(|&row| (row != NO_ROW).then_some(row.into())).collect()))
}

fn in_arrays<const SIZE: usize>(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> u32,
) -> Option<(u64, [u16; SIZE])> {
    let mut row_price = [0_i64; SIZE];
    let mut column_price = [0_i64; SIZE];
    let mut row_in = [NO_ROW; SIZE];
    let mut total = 0;
    for joining in 0..rows {
        row_in[0] = joining as u16;
        let mut least = [i64::MAX; SIZE];
        let mut came_from = [0_u16; SIZE];
        let mut is_in_chain = [false; SIZE];
        let mut column = 0;
        while row_in[column] != NO_ROW {
            is_in_chain[column] = true;
            let row = usize::from(row_in[column]);
            let mut nearest = (i64::MAX, 0);
            for other in (1..=columns).filter(|&other| !is_in_chain[other]) {
                let reduced = i64::from(cost(row, other - 1)) - row_price[row] - column_price[other];
                if reduced < least[other] {
                    least[other] = reduced;
                    came_from[other] = column as u16;
                }
                nearest = nearest.min((least[other], other));
            }
            let rise = nearest.0;
            total += rise;
            if total >= i64::from(UNMATCHABLE) {
                return None;
            }
            for other in 0..=columns {
                if is_in_chain[other] {
                    row_price[usize::from(row_in[other])] += rise;
                    column_price[other] -= rise;
                } else {
                    least[other] -= rise;
                }
            }
            column = nearest.1;
        }
        while column != 0 {
            let before = usize::from(came_from[column]);
            row_in[column] = row_in[before];
            column = before;
        }
    }
    Some((total as u64, row_in))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_all(table: &[Vec<u32>], taken: u32) -> Option<u64> {
        let Some((row, rest)) = table.split_first() else { return Some(0) };
        let free = (0..row.len()).filter(|&column| taken >> column & 1 == 0 && row[column] != UNMATCHABLE);
        free.filter_map(|column| Some(u64::from(row[column]) + by_trying_all(rest, taken | 1 << column)?)).min()
    }

    #[test]
    fn it_agrees_with_trying_every_matching() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let columns = random.usize(1..10);
            let rows = random.usize(0..=columns.min(5));
            let mut cost = || if random.bool() { UNMATCHABLE } else { random.u32(0..20) };
            let table: Vec<Vec<u32>> = (0..rows).map(|_| (0..columns).map(|_| cost()).collect()).collect();
            assert_eq!(cheapest(rows, columns, |row, column| table[row][column]), by_trying_all(&table, 0));
        }
    }
}
