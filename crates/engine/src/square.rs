//! Points as small indexes, and sets of them.

use gomoku_rules::Point;

/// The index step of each direction: across, up, and the two diagonals.
const STEPS: [i32; 4] = [1, 32, 33, -31];

/// A point as `32 * y + x`, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Square(u16);

impl Square {
    pub const COUNT: usize = 1024;

    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// Always below [`Self::COUNT`], in a way that lets the compiler drop bounds checks.
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub const fn x(self) -> usize {
        self.index() % 32
    }

    pub const fn y(self) -> usize {
        self.index() / 32
    }

    /// The square `steps` along `direction`. The caller knows that it is on the board.
    pub const fn step(self, direction: usize, steps: i32) -> Self {
        Self((self.0 as i32 + STEPS[direction] * steps) as u16)
    }

    /// The direction and signed number of steps to `other`, if the two share a line.
    pub const fn line_to(self, other: Self) -> Option<(usize, i32)> {
        let dx = other.x() as i32 - self.x() as i32;
        let dy = other.y() as i32 - self.y() as i32;
        match (dx, dy) {
            (_, 0) => Some((0, dx)),
            (0, _) => Some((1, dy)),
            _ if dx == dy => Some((2, dx)),
            _ if dx == -dy => Some((3, dx)),
            _ => None,
        }
    }

    /// The number of king's moves to `other`.
    pub fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// Whether one five could hold both squares.
    pub fn shares_a_five_with(self, other: Self) -> bool {
        self.line_to(other).is_some_and(|(_, steps)| steps.abs() <= 4)
    }

    pub fn point(self) -> Point {
        Point::new(self.y() as u8 + 1, self.x() as u8 + 1).expect("squares come from points")
    }
}

impl From<Point> for Square {
    fn from(point: Point) -> Self {
        Self(u16::from(point.row() - 1) * 32 + u16::from(point.col() - 1))
    }
}

/// A set of squares, a bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SquareSet([u64; 16]);

impl SquareSet {
    pub const fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub const fn toggle(&mut self, square: Square) {
        self.0[square.index() / 64] ^= 1 << (square.index() % 64);
    }

    pub const fn set(&mut self, square: Square, is_member: bool) {
        let word = &mut self.0[square.index() / 64];
        let bit = square.index() % 64;
        *word = *word & !(1 << bit) | (is_member as u64) << bit;
    }

    pub const fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub fn iter(&self) -> Squares {
        let occupied = (0..16).fold(0, |words, word| words | u16::from(self.0[word] != 0) << word);
        Squares { set: *self, occupied }
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        for square in squares {
            set.insert(square);
        }
        set
    }
}

/// The squares of a set as it was, in index order.
pub struct Squares {
    set: SquareSet,
    /// A bit for each word that still has squares.
    occupied: u16,
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let word = self.occupied.trailing_zeros() as usize;
        let bits = self.set.0.get_mut(word)?;
        let square = Square::from_index(word * 64 + bits.trailing_zeros() as usize);
        *bits &= *bits - 1;
        self.occupied ^= u16::from(*bits == 0) << word;
        Some(square)
    }

    /// A loop for each word is quicker than [`next`](Self::next) where the set is large.
    #[inline]
    fn fold<T, F: FnMut(T, Square) -> T>(self, mut folded: T, mut step: F) -> T {
        for (word, mut bits) in self.set.0.into_iter().enumerate() {
            while bits != 0 {
                folded =
                    step(folded, Square::from_index(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        folded
    }
}
