use std::sync::OnceLock;

use super::Shape;

/// The number of ways to choose four shapes, in any order.
pub const CODES: usize = 2380;

/// A square's shape in each direction, four bits each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Shapes(u16);

impl Shapes {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn get(self, direction: usize) -> Shape {
        let number = usize::from(self.0 >> (4 * direction) & 15);
        Shape::ALL.get(number).copied().unwrap_or(Shape::Dead)
    }

    pub const fn with(self, direction: usize, shape: u16) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | shape << (4 * direction))
    }

    pub fn all(self) -> [Shape; 4] {
        std::array::from_fn(|direction| self.get(direction))
    }

    /// Every combination, valid or not.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..=u16::MAX).map(Self)
    }
}

/// The threat that a stone makes with its four lines together, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Rank {
    #[default]
    Quiet,
    /// At least one two.
    Two,
    /// At least one closed three, so a four can follow.
    ClosedThree,
    Three,
    /// A three, and a two or closed three to go on with.
    ThreePlus,
    DoubleThree,
    Four,
    /// A four, and a two or closed three to go on with.
    FourPlus,
    FourThree,
    /// An open four or two fours.
    OpenFour,
    Five,
}

impl Rank {
    pub const COUNT: usize = Self::Five as usize + 1;
}

/// What a square's four shapes amount to for one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Cross {
    /// Below [`CODES`], and the same for any order of the same shapes.
    pub code: u16,
    pub rank: Rank,
    /// Whether renju may forbid the square. Only a double three needs a closer look.
    pub suspect: bool,
}

impl Cross {
    /// Whether the square is a double three or more.
    pub fn is_threat(self) -> bool {
        self.rank >= Rank::DoubleThree
    }
}

/// The cross of every [`Shapes`], for a colour that renju restricts or for any other.
pub fn table(restricted: bool) -> &'static [Cross; 1 << 16] {
    static TABLES: [OnceLock<Box<[Cross; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(restricted)].get_or_init(|| {
        let crosses: Box<[_]> = Shapes::every().map(|each| cross(each.all(), restricted)).collect();
        crosses.try_into().expect("there is a cross for each u16")
    })
}

fn cross(mut shapes: [Shape; 4], restricted: bool) -> Cross {
    shapes.sort_unstable();
    // The combinatorial number system, for choices with repetition.
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    let code =
        a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;

    let count = |wanted: fn(Shape) -> bool| shapes.into_iter().filter(|&s| wanted(s)).count();
    let fours = count(|shape| matches!(shape, Shape::Four | Shape::OpenFour));
    let threes = count(Shape::is_three);
    let plus = count(|shape| shape.is_two() || shape == Shape::ClosedThree) > 0;
    let foul = restricted && (fours > 1 || shapes.contains(&Shape::Foul));

    let rank = match shapes[3] {
        Shape::Five => Rank::Five,
        _ if foul => Rank::Quiet,
        Shape::OpenFour => Rank::OpenFour,
        Shape::Four if fours > 1 => Rank::OpenFour,
        Shape::Four if threes > 0 => Rank::FourThree,
        Shape::Four if plus => Rank::FourPlus,
        Shape::Four => Rank::Four,
        _ if threes > 1 && !restricted => Rank::DoubleThree,
        _ if threes > 0 && plus => Rank::ThreePlus,
        _ if threes > 0 => Rank::Three,
        Shape::ClosedThree => Rank::ClosedThree,
        _ if plus => Rank::Two,
        _ => Rank::Quiet,
    };
    let suspect = rank != Rank::Five && (foul || restricted && threes > 1);
    Cross { code: code as u16, rank, suspect }
}
