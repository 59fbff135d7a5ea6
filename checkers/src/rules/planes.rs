//! A staged position, as one set of cells for each letter in play. A cell in no set is void.

use std::cmp::Ordering;
use std::hash::Hash;

use super::rewrite::{Letters, VOID};
use crate::rulesets::Word;

pub(super) trait Planes:
    Clone + Hash + Eq + Send + Sync + AsRef<[Self::Set]> + AsMut<[Self::Set]> + 'static
{
    type Set: Word;

    /// The position that is void everywhere, with a set for each of so many letters, or more.
    fn void(letters: usize) -> Self;

    /// The cells that hold one of these letters.
    #[inline]
    fn holding(&self, letters: Letters) -> Self::Set {
        if letters.is_power_of_two() {
            return self.as_ref().get(letters.trailing_zeros() as usize).copied().unwrap_or_else(Self::Set::none);
        }
        let mut cells = Self::Set::none();
        for (letter, &plane) in self.as_ref().iter().enumerate() {
            if letters >> letter & 1 == 1 {
                cells = cells | plane;
            }
        }
        cells
    }

    /// Positions are compared by the sum of 2^c over the cells of the first letter, then of the second, and so on.
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let Some((&a, &b)) = self.as_ref().iter().zip(other.as_ref()).find(|(a, b)| a != b) else {
            return Ordering::Equal;
        };
        if (a ^ b).greatest().is_some_and(|cell| b.has(cell)) { Ordering::Less } else { Ordering::Greater }
    }

    /// The letter in a cell, or [`VOID`].
    #[inline]
    fn letter_at(&self, cell: usize) -> u8 {
        (0..).zip(self.as_ref()).find(|(_, plane)| plane.has(cell)).map_or(VOID, |(letter, _)| letter)
    }

    /// Puts a letter into a void cell, or takes it out of a cell that holds it. [`VOID`] has no set.
    #[inline]
    fn toggle(&mut self, cell: usize, letter: u8) {
        if let Some(plane) = self.as_mut().get_mut(usize::from(letter)) {
            plane.toggle(cell);
        }
    }

    #[inline]
    fn change_each(&mut self, change: impl Fn(Self::Set) -> Self::Set) {
        self.as_mut().iter_mut().for_each(|plane| *plane = change(*plane));
    }
}

/// Most stages have few letters and few cells, and their positions then need no allocation.
macro_rules! small_planes {
    ($($set:ty),*) => {$(
        impl<const LETTERS: usize> Planes for [$set; LETTERS] {
            type Set = $set;

            fn void(_: usize) -> Self {
                [0; _]
            }

            #[inline]
            fn holding(&self, letters: Letters) -> $set {
                let mask = |letter: usize| <$set>::from(letters >> letter & 1).wrapping_neg();
                (0..LETTERS).fold(0, |cells, letter| cells | self[letter] & mask(letter))
            }

            #[inline]
            fn order(&self, other: &Self) -> Ordering {
                (0..LETTERS).fold(Ordering::Equal, |order, letter| order.then(self[letter].cmp(&other[letter])))
            }
        }
    )*};
}

small_planes!(u64, u128);

impl<B: Word> Planes for Vec<B> {
    type Set = B;

    fn void(letters: usize) -> Vec<B> {
        vec![B::none(); letters]
    }
}

/// Pairs of cells. Each entry is a distance, with the lesser cell of each pair that lies so far apart.
pub(super) type Pairs<B> = Vec<(usize, B)>;

/// The cells that are paired with one of `cells`.
#[inline]
pub(super) fn paired_with<B: Word>(cells: B, pairs: &[(usize, B)]) -> B {
    let add =
        |found, &(distance, lesser): &(usize, B)| found | (cells & lesser) << distance | cells >> distance & lesser;
    pairs.iter().fold(B::none(), add)
}
