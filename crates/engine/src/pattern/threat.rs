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
    const ALL: [Self; 11] = [
        Self::Quiet,
        Self::Two,
        Self::ClosedThree,
        Self::Three,
        Self::ThreePlus,
        Self::DoubleThree,
        Self::Four,
        Self::FourPlus,
        Self::FourThree,
        Self::OpenFour,
        Self::Five,
    ];
}

/// What a square's four shapes amount to for one colour: a threat, above twelve bits of code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Pattern(u16);

impl Pattern {
    /// [`CODES`], rounded up to what the bits of a code can hold.
    pub const CODE_SPACE: usize = CODES.next_power_of_two();
    const CODE_BITS: u32 = Self::CODE_SPACE.ilog2();

    const fn new(threat: Threat, code: usize) -> Self {
        Self((threat as u16) << Self::CODE_BITS | code as u16)
    }

    /// Below [`CODES`], and the same for any order of the same shapes.
    pub const fn code(self) -> usize {
        self.0 as usize % Self::CODE_SPACE
    }

    pub fn threat(self) -> Threat {
        Threat::ALL.get(usize::from(self.0 >> Self::CODE_BITS)).copied().unwrap_or(Threat::Five)
    }

    /// Whether the two differ in their threat, and either makes a three or more.
    pub fn changes_threat(self, other: Self) -> bool {
        let differs = (self.0 ^ other.0) >> Self::CODE_BITS != 0;
        differs & (self.0.max(other.0) >= Self::new(Threat::Three, 0).0)
    }
}

/// The patterns of one colour.
#[derive(Clone, Copy)]
pub struct PatternTable {
    by_shapes: &'static [Pattern; 1 << 16],
    /// By code.
    maybe_forbidden: &'static [bool; Pattern::CODE_SPACE],
}

impl PatternTable {
    /// The table for a colour that renju restricts, or for any other.
    pub fn of(restricted: bool) -> Self {
        static TABLES: [OnceLock<PatternTable>; 2] = [const { OnceLock::new() }; 2];
        *TABLES[usize::from(restricted)].get_or_init(|| {
            let mut maybe_forbidden = [false; _];
            let mut by_shapes = Vec::new();
            for shapes in Shapes::every() {
                let (pattern, is_doubtful) = classify(shapes.all(), restricted);
                maybe_forbidden[pattern.code()] = is_doubtful;
                by_shapes.push(pattern);
            }
            let by_shapes =
                by_shapes.leak().first_chunk().expect("there is a pattern for each u16");
            Self { by_shapes, maybe_forbidden: Box::leak(Box::new(maybe_forbidden)) }
        })
    }

    pub fn get(&self, shapes: Shapes) -> Pattern {
        self.by_shapes[shapes.index()]
    }

    /// Whether renju may forbid a square with this pattern. Only a double three needs a closer look.
    pub const fn may_be_forbidden(&self, pattern: Pattern) -> bool {
        self.maybe_forbidden[pattern.code()]
    }
}

/// The pattern of `shapes`, and whether renju may forbid it.
fn classify(mut shapes: [Shape; 4], restricted: bool) -> (Pattern, bool) {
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
    (Pattern::new(threat, code), maybe_forbidden)
}
