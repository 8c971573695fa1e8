//! What each thing on a board looks like.

use std::fmt;

use gomoku_rules::Color;

use super::{
    figure::{Figure, Fill, Outline, Rgb, Sheen, Stroke},
    glyphs,
};

pub const WOOD: Rgb = Rgb(0xE6_BE_78);
pub const INK: Rgb = Rgb(0x4A_35_15);
const ACCENT: Rgb = Rgb(0xE0_31_2B);
/// For where a stone may go.
const OFFER: Rgb = Rgb(0x1F_7A_4D);

const STONE_RADIUS: f32 = 18.3;
const SLATE: Sheen =
    Sheen { x: 0.35, y: 0.3, radius: 0.7, stops: [(0.0, Rgb(0x5C_5C_60)), (1.0, Rgb(0x0C_0C_0E))] };
const SHELL: Sheen =
    Sheen { radius: 0.75, stops: [(0.2, Rgb(0xFF_FF_FF)), (1.0, Rgb(0xD2_D0_C8))], ..SLATE };
const SHELL_RIM: Stroke = Stroke { color: Rgb(0x8F_88_78), width: 0.6 };
const SHADOW: Figure =
    Figure::filled(Outline::Circle { x: 1.0, y: 1.6, radius: 18.5 }, Fill::Shadow(0.25));

const MARKER: Stroke = Stroke { color: ACCENT, width: 3.5 };
const CROSS: Outline = Outline::Path { data: "M-7-7L7 7M7-7L-7 7", shift: 0.0, scale: 1.0 };

/// Something that is drawn once and then placed wherever it occurs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Star,
    Stone(Color),
    Zone,
    Proposal,
    Forbidden,
    Winning,
    Last,
    Glyph(Glyph),
}

/// One character of a label, beside the label's centre.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub character: char,
    /// How far it is to the right of the centre, in half characters.
    pub half_steps: i8,
    pub label: Label,
}

/// What a label is, which gives it its size and colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Column,
    Row,
    Number { stone: Color, is_last: bool, is_long: bool },
}

impl Symbol {
    /// Its figures around the origin, from the back to the front.
    pub fn figures(self) -> Vec<Figure> {
        let circle = |radius| Outline::Circle { x: 0.0, y: 0.0, radius };
        match self {
            Self::Star => vec![Figure::filled(circle(4.0), Fill::Flat(INK))],
            Self::Stone(Color::Black) => {
                vec![SHADOW, Figure::filled(circle(STONE_RADIUS), Fill::Sheen(SLATE))]
            }
            Self::Stone(Color::White) => {
                let inside_rim = circle(STONE_RADIUS - SHELL_RIM.width / 2.0);
                let shell = Figure::filled(inside_rim, Fill::Sheen(SHELL));
                vec![SHADOW, Figure { stroke: Some(SHELL_RIM), ..shell }]
            }
            Self::Zone => vec![Figure::filled(circle(7.0), Fill::Flat(OFFER))],
            Self::Proposal => vec![
                Figure::filled(circle(10.0), Fill::Sheen(SLATE)),
                Figure::stroked(circle(15.0), Stroke { color: OFFER, ..MARKER }),
            ],
            Self::Forbidden => vec![Figure::stroked(CROSS, MARKER)],
            Self::Winning => vec![Figure::stroked(circle(STONE_RADIUS), MARKER)],
            Self::Last => vec![Figure::filled(circle(5.75), Fill::Flat(ACCENT))],
            Self::Glyph(glyph) => vec![glyph.figure()],
        }
    }
}

impl Glyph {
    fn figure(self) -> Figure {
        let outline = Outline::Path {
            data: glyphs::path(self.character),
            shift: f32::from(self.half_steps) * glyphs::ADVANCE / 2.0,
            scale: self.label.scale(),
        };
        Figure::stroked(outline, Stroke { color: self.label.color(), width: glyphs::WEIGHT })
    }
}

impl Label {
    const fn scale(self) -> f32 {
        match self {
            Self::Column => 1.15,
            Self::Row | Self::Number { is_long: true, .. } => 1.1,
            Self::Number { is_long: false, .. } => 1.35,
        }
    }

    const fn color(self) -> Rgb {
        match self {
            Self::Column | Self::Row => INK,
            Self::Number { stone: Color::Black, is_last: true, .. } => Rgb(0xFF_7A_70),
            Self::Number { stone: Color::White, is_last: true, .. } => ACCENT,
            Self::Number { stone: Color::Black, .. } => Rgb(0xFF_FF_FF),
            Self::Number { stone: Color::White, .. } => Rgb(0x1A_1A_1A),
        }
    }
}

/// A name that is the same in every picture, so that several SVGs can share a page.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Star => f.write_str("star"),
            Self::Stone(color) => write!(f, "{color}"),
            Self::Zone => f.write_str("zone"),
            Self::Proposal => f.write_str("proposal"),
            Self::Forbidden => f.write_str("forbidden"),
            Self::Winning => f.write_str("winning"),
            Self::Last => f.write_str("last"),
            Self::Glyph(Glyph { character, half_steps, label }) => {
                write!(f, "g{character}_{half_steps}_{}_{:x}", label.scale(), label.color().0)
            }
        }
    }
}
