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
pub enum Threat {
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

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;
}

/// What a square's four shapes amount to for one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Pattern {
    /// Below [`CODES`], and the same for any order of the same shapes.
    pub code: u16,
    pub threat: Threat,
    /// Whether renju may forbid the square. Only a double three needs a closer look.
    pub maybe_forbidden: bool,
}

impl Pattern {
    /// Whether the square is a double three or more.
    pub fn is_threat(self) -> bool {
        self.threat >= Threat::DoubleThree
    }
}

/// The pattern of every [`Shapes`], for a colour that renju restricts or for any other.
pub fn table(restricted: bool) -> &'static [Pattern; 1 << 16] {
    static TABLES: [OnceLock<Box<[Pattern; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(restricted)].get_or_init(|| {
        let patterns: Box<[_]> =
            Shapes::every().map(|each| pattern(each.all(), restricted)).collect();
        patterns.try_into().expect("there is a pattern for each u16")
    })
}

fn pattern(mut shapes: [Shape; 4], restricted: bool) -> Pattern {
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

    let threat = match shapes[3] {
        Shape::Five => Threat::Five,
        _ if foul => Threat::Quiet,
        Shape::OpenFour => Threat::OpenFour,
        Shape::Four if fours > 1 => Threat::OpenFour,
        Shape::Four if threes > 0 => Threat::FourThree,
        Shape::Four if plus => Threat::FourPlus,
        Shape::Four => Threat::Four,
        _ if threes > 1 && !restricted => Threat::DoubleThree,
        _ if threes > 0 && plus => Threat::ThreePlus,
        _ if threes > 0 => Threat::Three,
        Shape::ClosedThree => Threat::ClosedThree,
        _ if plus => Threat::Two,
        _ => Threat::Quiet,
    };
    let maybe_forbidden = threat != Threat::Five && (foul || restricted && threes > 1);
    Pattern { code: code as u16, threat, maybe_forbidden }
}
