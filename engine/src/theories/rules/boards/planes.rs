//! A position as bitboards: the cells of each letter in play. Void cells are in none.

use smallvec::SmallVec;

use crate::theories::rulesets::Word;

pub(super) type Planes<B> = SmallVec<[B; 3]>;

/// A set of planes.
pub(super) type PlaneSet = u16;

/// Any way to hold planes. In an array, their loops are unrolled and they stay in registers.
pub(super) trait Position<B: Word>: Clone + AsRef<[B]> + AsMut<[B]> + 'static {
    fn of(planes: &[B]) -> Self;

    /// Something for each plane.
    fn spread<T>(&self, of_plane: impl Fn(B) -> T) -> impl AsRef<[T]>;

    #[inline(always)]
    fn changed(&self, change: impl Fn(B) -> B) -> Self {
        let mut changed = Self::of(self.as_ref());
        changed.as_mut().iter_mut().for_each(|plane| *plane = change(*plane));
        changed
    }

    /// The position that is void outside these cells.
    #[inline(always)]
    fn within(&self, cells: B) -> Self {
        self.changed(|plane| plane & cells)
    }
}

impl<B: Word> Position<B> for Planes<B> {
    #[inline]
    fn of(planes: &[B]) -> Self {
        Planes::from_slice(planes)
    }

    #[inline]
    fn spread<T>(&self, of_plane: impl Fn(B) -> T) -> impl AsRef<[T]> {
        self.iter().map(|&plane| of_plane(plane)).collect::<SmallVec<[T; 5]>>()
    }
}

impl<B: Word, const N: usize> Position<B> for [B; N] {
    #[inline(always)]
    fn of(planes: &[B]) -> Self {
        std::array::from_fn(|plane| planes[plane])
    }

    #[inline(always)]
    fn spread<T>(&self, of_plane: impl Fn(B) -> T) -> impl AsRef<[T]> {
        std::array::from_fn::<T, N, _>(
            #[inline(always)]
            |plane| of_plane(self[plane]),
        )
    }
}

#[inline(always)]
pub(super) fn union<B: Word>(planes: &[B], mut set: PlaneSet) -> B {
    if set == 0 {
        return B::zero();
    }
    let mut cells = planes[set.trailing_zeros() as usize];
    while !set.is_power_of_two() {
        set &= set - 1;
        cells = cells | planes[set.trailing_zeros() as usize];
    }
    cells
}

/// The cells that are not void.
#[inline(always)]
pub(super) fn occupied<B: Word>(planes: &[B]) -> B {
    planes.iter().copied().reduce(|all, plane| all | plane).unwrap_or(B::zero())
}
