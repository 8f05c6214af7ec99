//! A set of items, with one bit for each.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::grid::low_bits;
use crate::level::caps;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of a level's items, by their indices.
pub type ItemSet = ItemBits<16>;

/// The same in one word, for engines that keep a set in every state. They take on only levels with few items.
pub type FewItems = ItemBits<1>;

const _: () = assert!(caps::ITEMS <= ItemSet::CAPACITY as u64, "a set has room for every item of a level");

/// Item `i` is bit `i % 64` of word `i / 64`.
///
/// A subset never sorts after its superset, since none of its words is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemBits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> ItemBits<WORDS> {
    /// Every item's index is below this.
    pub const CAPACITY: usize = WORDS * WORD_BITS;
    pub const EMPTY: Self = Self([0; WORDS]);
    /// Every index that there is room for, whether or not the level has such an item.
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub fn only(item: usize) -> Self {
        debug_assert!(item < Self::CAPACITY, "the set has room for the item");
        let mut words = [0; WORDS];
        // The remainder changes no index, but spares the bounds check.
        words[item / WORD_BITS % WORDS] = 1 << (item % WORD_BITS);
        Self(words)
    }

    /// The items below `count`.
    #[inline]
    pub fn first(count: usize) -> Self {
        debug_assert!(count <= Self::CAPACITY, "the set has room for the items");
        Self(std::array::from_fn(|word| low_bits(count.saturating_sub(word * WORD_BITS))))
    }

    #[inline]
    pub fn contains(self, item: usize) -> bool {
        self.0[item / WORD_BITS % WORDS] >> (item % WORD_BITS) & 1 == 1
    }

    #[inline]
    #[must_use]
    pub fn with(self, item: usize) -> Self {
        self | Self::only(item)
    }

    #[inline]
    #[must_use]
    pub fn without(self, item: usize) -> Self {
        self - Self::only(item)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The items, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        let mut index = 0;
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros() as usize;
            // Clears the lowest bit.
            words[index] &= words[index] - 1;
            Some(index * WORD_BITS + bit)
        })
    }

    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether the sets have an item in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The same items in a set of another width. Any that it has no room for are left out.
    #[inline]
    pub fn resized<const OTHER: usize>(self) -> ItemBits<OTHER> {
        ItemBits(std::array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

/// For tables that have an entry for every set.
impl ItemBits<1> {
    #[inline]
    pub fn word(self) -> u64 {
        self.0[0]
    }

    #[inline]
    pub fn from_word(word: u64) -> Self {
        Self([word])
    }
}

impl<const WORDS: usize> Default for ItemBits<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// An array's own hash takes in its length too, which the searches would pay for at every state.
impl<const WORDS: usize> Hash for ItemBits<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const WORDS: usize> BitOr for ItemBits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl<const WORDS: usize> BitOrAssign for ItemBits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for ItemBits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl<const WORDS: usize> Sub for ItemBits<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}

impl<const WORDS: usize> FromIterator<usize> for ItemBits<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(items: I) -> Self {
        let mut set = Self::EMPTY;
        for item in items {
            debug_assert!(item < Self::CAPACITY, "the set has room for the item");
            set.0[item / WORD_BITS % WORDS] |= 1 << (item % WORD_BITS);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::ItemBits;

    /// Tries every pair of sets that can be made of `items`.
    fn agrees_with_plain_sets<const WORDS: usize>(items: [usize; 4]) {
        let subset = |mask: u64| crate::grid::ones(mask).map(|i| items[i]).collect();
        let sets: Vec<BTreeSet<usize>> = (0..1 << items.len()).map(subset).collect();
        let bits = |set: &BTreeSet<usize>| set.iter().copied().collect::<ItemBits<WORDS>>();
        for a in &sets {
            assert!(bits(a).iter().eq(a.iter().copied()));
            assert_eq!(bits(a).len(), a.len());
            for item in items {
                assert_eq!(bits(a).contains(item), a.contains(&item));
                assert!(!bits(a).without(item).contains(item));
            }
            for b in &sets {
                assert_eq!(bits(a) | bits(b), bits(&(a | b)));
                assert_eq!(bits(a) & bits(b), bits(&(a & b)));
                assert_eq!(bits(a) - bits(b), bits(&(a - b)));
                assert_eq!(bits(a).meets(bits(b)), !a.is_disjoint(b));
                assert_eq!(bits(a).is_subset(bits(b)), a.is_subset(b));
                assert!(!a.is_subset(b) || bits(a) <= bits(b));
            }
        }
        for count in 0..=ItemBits::<WORDS>::CAPACITY {
            assert!(ItemBits::<WORDS>::first(count).iter().eq(0..count));
        }
    }

    #[test]
    fn sets_of_any_width_agree_with_plain_sets() {
        agrees_with_plain_sets::<1>([0, 1, 32, 63]);
        agrees_with_plain_sets::<3>([0, 63, 64, 191]);
    }
}
