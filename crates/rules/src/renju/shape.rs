//! What a black stone makes on one line, whatever the other lines hold.

use std::{ops::AddAssign, sync::LazyLock};

use crate::line::Line;

/// How far to each side of a stone its shape is decided: a five, and the point that would make six.
const REACH: i8 = 5;
/// The points within reach, apart from the stone's own.
const NEIGHBORS: [i8; 10] = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
/// Each neighbour is black, vacant, or blocked by white or the edge.
const PATTERNS: u16 = 3_u16.pow(10);

/// What a black stone at the origin of a line makes there.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub counts: Counts,
    /// The steps to the points, behind and then ahead, that would make its three an open four.
    pub open_fours: [Option<i8>; 2],
}

/// How many of each thing a stone makes, on one line or added up over several.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub fives: u8,
    pub overlines: u8,
    /// An open four is one. A line such as `X.XXX.X` has two.
    pub fours: u8,
    /// A three is a real one only if black may play a point that makes it an open four.
    pub seeming_threes: u8,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Self) {
        self.fives += more.fives;
        self.overlines += more.overlines;
        self.fours += more.fours;
        self.seeming_threes += more.seeming_threes;
    }
}

/// The shape of every pattern of neighbours, which a pattern indexes as a number in base 3.
pub(super) struct ShapeTable {
    /// For the bits of a [`Line::window`], the number with a 1 for each neighbour that is set.
    ternary: [u16; 1 << (2 * REACH + 1)],
    shapes: Vec<Shape>,
}

pub(super) static SHAPES: LazyLock<ShapeTable> = LazyLock::new(ShapeTable::new);

impl ShapeTable {
    const VACANT: u16 = 1;
    const BLACK: u16 = 2;

    fn new() -> Self {
        let ternary = std::array::from_fn(|window| {
            let is_set = |steps: &i8| window >> (REACH + steps) & 1 == 1;
            NEIGHBORS.iter().rev().fold(0, |number, steps| 3 * number + u16::from(is_set(steps)))
        });
        let shapes = (0..PATTERNS).map(|index| Self::pattern(index).shape()).collect();
        Self { ternary, shapes }
    }

    fn pattern(mut index: u16) -> Pattern {
        let mut pattern = Pattern::default();
        for steps in NEIGHBORS {
            match index % 3 {
                Self::VACANT => pattern.vacant = pattern.vacant.with(steps),
                Self::BLACK => pattern.black = pattern.black.with(steps),
                _ => {}
            }
            index /= 3;
        }
        pattern
    }

    pub fn get(&self, black: Line, vacant: Line) -> &Shape {
        let digits = |line: Line| self.ternary[line.window(REACH)];
        &self.shapes[usize::from(Self::BLACK * digits(black) + Self::VACANT * digits(vacant))]
    }
}

/// A line with a black stone at its origin.
#[derive(Clone, Copy, Default)]
struct Pattern {
    black: Line,
    vacant: Line,
}

impl Pattern {
    fn shape(self) -> Shape {
        let length = self.black.run().len();
        let open_fours = self.extensions(Self::is_open_four);
        let counts = Counts {
            fives: (length == 5).into(),
            overlines: (length > 5).into(),
            fours: if self.is_open_four() { 1 } else { self.ways_to_five() },
            seeming_threes: (open_fours != [None, None]).into(),
        };
        Shape { counts, open_fours }
    }

    fn is_open_four(self) -> bool {
        self.black.run().len() == 4 && self.ways_to_five() == 2
    }

    /// How many points would turn the run into exactly five.
    fn ways_to_five(self) -> u8 {
        let [behind, ahead] = self.extensions(|longer| longer.black.run().len() == 5);
        u8::from(behind.is_some()) + u8::from(ahead.is_some())
    }

    /// Each vacant end of the run where another stone would make a pattern that is `wanted`.
    fn extensions(self, wanted: impl Fn(Self) -> bool) -> [Option<i8>; 2] {
        self.black.run().ends().map(|end| {
            let longer = Self { black: self.black.with(end), ..self };
            (self.vacant.has(end) && wanted(longer)).then_some(end)
        })
    }
}
