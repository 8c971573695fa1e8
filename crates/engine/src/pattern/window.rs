use gomoku_rules::Color;

/// The two bits of a square with no stone.
pub const EMPTY: u64 = 0;
/// The two bits of a square past the edge.
pub const WALL: u64 = 3;

/// The two bits of a stone.
pub const fn stone(color: Color) -> u64 {
    color as u64 + 1
}

/// The `reach` squares on each side of a centre along one line, two bits each, lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window(u32);

impl Window {
    pub const fn count(reach: i32) -> usize {
        1 << (4 * reach)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// Cuts a window out of `line`, whose lowest square is `reach` before the centre.
    pub const fn cut(line: u64, reach: i32) -> Self {
        let side = (1 << (2 * reach)) - 1;
        Self((line & side | line >> 2 & side << (2 * reach)) as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every offset from the centre that a window holds.
    pub fn offsets(reach: i32) -> impl Iterator<Item = i32> + Clone {
        (-reach..0).chain(1..=reach)
    }

    /// What stands `offset` from the centre. Past the reach, that is a wall.
    pub const fn get(self, offset: i32, reach: i32) -> u64 {
        if offset.abs() > reach { WALL } else { (self.0 >> Self::shift(offset, reach) & 3) as u64 }
    }

    /// The window with a stone on the empty square at `offset`. Its index is greater.
    pub const fn with(self, offset: i32, reach: i32, color: Color) -> Self {
        Self(self.0 | (stone(color) as u32) << Self::shift(offset, reach))
    }

    const fn shift(offset: i32, reach: i32) -> i32 {
        2 * (reach + offset - (offset > 0) as i32)
    }
}
