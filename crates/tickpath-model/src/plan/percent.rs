//! How far a plan may be above the fastest, in whole numbers, so that no claim rests on rounding.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, error};

const DECIMALS: usize = 6;
const PARTS_PER_PERCENT: u64 = 10_u64.pow(DECIMALS as u32);
const PARTS_PER_WHOLE: u128 = 100 * PARTS_PER_PERCENT as u128;
/// A gap is reported in hundredths of a percent.
const PARTS_PER_REPORTED_STEP: u128 = PARTS_PER_PERCENT as u128 / 100;

/// A percentage, for `Limits::within`. As text it must have its `%`.
///
/// ```
/// use tickpath::Percent;
///
/// assert_eq!("5%".parse::<Percent>()?, Percent::new(5));
/// assert_eq!("2.50%".parse::<Percent>()?.to_string(), "2.5%");
/// assert!("0.05".parse::<Percent>().is_err());
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Percent {
    parts: u64,
}

impl Percent {
    /// A whole number of percent: 5 is 5%. For a fraction of one, parse a text such as `"0.5%"`.
    pub const fn new(percent: u32) -> Self {
        Self { parts: percent as u64 * PARTS_PER_PERCENT }
    }

    /// How far `ticks` is above `bound`, rounded up.
    pub(crate) fn gap(bound: u64, ticks: u64) -> Self {
        let excess = u128::from(ticks.saturating_sub(bound));
        let parts = (excess * PARTS_PER_WHOLE).div_ceil(bound.max(1).into());
        Self { parts: parts.next_multiple_of(PARTS_PER_REPORTED_STEP).try_into().unwrap_or(u64::MAX) }
    }

    /// Whether `ticks` is at most this much above `bound`.
    #[doc(hidden)]
    pub fn covers(self, bound: u64, ticks: u64) -> bool {
        let excess = u128::from(ticks.saturating_sub(bound));
        excess * PARTS_PER_WHOLE <= u128::from(bound) * u128::from(self.parts)
    }
}

impl FromStr for Percent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || error!("write a percentage of 0 or more with its % sign, such as 5% or 0.5%");
        let number = text.trim().strip_suffix('%').ok_or_else(wrong)?.trim_end();
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(wrong());
        }
        // Further decimals are dropped, which can only ask for a better plan.
        let parts = format!("{whole}{fraction:0<DECIMALS$.DECIMALS$}").parse();
        Ok(Self { parts: parts.map_err(|_| error!("the percentage is too large"))? })
    }
}

/// As in `2.5%`.
impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = format!("{}.{:0DECIMALS$}", self.parts / PARTS_PER_PERCENT, self.parts % PARTS_PER_PERCENT);
        write!(f, "{}%", number.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::Percent;

    #[test]
    fn a_claim_is_true_to_the_last_tick() {
        for bound in [20, 100, 20 << 48] {
            let most = bound + bound / 20;
            assert!(Percent::new(5).covers(bound, most));
            assert!(!Percent::new(5).covers(bound, most + 1));
            assert_eq!(Percent::gap(bound, most), Percent::new(5));
            assert!(Percent::gap(bound, most + 1).covers(bound, most + 1));
        }
        assert!(!Percent::new(u32::MAX).covers(0, 1));
        assert_eq!(Percent::gap(3, 4).to_string(), "33.34%");
    }
}
