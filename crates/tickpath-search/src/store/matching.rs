//! The cheapest way to give each row of a table a column of its own: the Hungarian method.
//!
//! Rows join one at a time. Each finds a cheapest chain of rows that give way to one another, in costs from which a
//! price for each row and column is taken. The prices are kept so that no such cost is negative.

/// The cost of a pair that cannot be matched. No sum of real costs comes near it.
pub(crate) const UNMATCHABLE: u32 = u32::MAX;

/// Tables with fewer columns than these are worked out in arrays of that size, and not on the heap.
const FEW_COLUMNS: usize = 8;
const SOME_COLUMNS: usize = 32;
/// The most columns that an [`assignment`] is worth its time for.
pub(crate) const MOST_ASSIGNED: usize = 1023;
const NO_ROW: u32 = u32::MAX;

/// Column 0 stands for the row that is joining.
#[derive(Clone, Copy)]
struct Column {
    price: i64,
    row: u32,
    row_price: i64,
    /// The cheapest chain to it so far, and the column before it on that chain.
    least: i64,
    came_from: u32,
    is_in_chain: bool,
}

const UNTAKEN: Column = Column { price: 0, row: NO_ROW, row_price: 0, least: 0, came_from: 0, is_in_chain: false };

/// There are no more rows than columns. It gives `None` if no matching avoids [`UNMATCHABLE`].
#[inline]
pub(crate) fn cheapest(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> u32) -> Option<u64> {
    debug_assert!(rows <= columns);
    match columns {
        ..FEW_COLUMNS => match_rows(rows, &mut [UNTAKEN; FEW_COLUMNS][..=columns], cost),
        FEW_COLUMNS..SOME_COLUMNS => match_rows(rows, &mut [UNTAKEN; SOME_COLUMNS][..=columns], cost),
        _ => match_rows(rows, &mut vec![UNTAKEN; columns + 1], cost),
    }
}

/// The same, with the row that each column is given to.
pub(crate) fn assignment(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> u32,
) -> Option<(u64, Vec<Option<usize>>)> {
    let mut columns = vec![UNTAKEN; columns + 1];
    let total = match_rows(rows, &mut columns, cost)?;
    Some((total, columns[1..].iter().map(|column| (column.row != NO_ROW).then_some(column.row as usize)).collect()))
}

fn match_rows(rows: usize, columns: &mut [Column], cost: impl Fn(usize, usize) -> u32) -> Option<u64> {
    let mut total = 0;
    for joining in 0..rows {
        columns[0] = Column { row: joining as u32, ..UNTAKEN };
        columns.iter_mut().for_each(|column| (column.least, column.is_in_chain) = (i64::MAX, false));
        let mut last = 0;
        while columns[last].row != NO_ROW {
            columns[last].is_in_chain = true;
            let Column { row, row_price, .. } = columns[last];
            let mut nearest = (i64::MAX, 0);
            for (index, other) in columns.iter_mut().enumerate().filter(|(_, other)| !other.is_in_chain) {
                let reduced = i64::from(cost(row as usize, index - 1)) - row_price - other.price;
                if reduced < other.least {
                    (other.least, other.came_from) = (reduced, last as u32);
                }
                nearest = nearest.min((other.least, index));
            }
            let rise = nearest.0;
            total += rise;
            if total >= i64::from(UNMATCHABLE) {
                return None;
            }
            for column in &mut *columns {
                if column.is_in_chain {
                    column.row_price += rise;
                    column.price -= rise;
                } else {
                    column.least -= rise;
                }
            }
            last = nearest.1;
        }
        while last != 0 {
            let before = columns[last].came_from as usize;
            (columns[last].row, columns[last].row_price) = (columns[before].row, columns[before].row_price);
            last = before;
        }
    }
    Some(total as u64)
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

    #[test]
    fn it_takes_any_number_of_columns() {
        // Both rows want the last column, and the one before it costs the first row less.
        for columns in [7, 8, 31, 32, 5000] {
            assert_eq!(cheapest(2, columns, |row, column| ((row + 1) * (columns - column)) as u32), Some(4));
        }
    }
}
