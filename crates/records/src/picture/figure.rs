//! The few shapes and paints that a picture is made of. Lengths are in the SVG's units.

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Rgb(pub u32);

/// An outline that is filled, stroked or both.
pub struct Figure {
    pub outline: Outline,
    pub fill: Option<Fill>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
pub enum Outline {
    Circle {
        x: f32,
        y: f32,
        radius: f32,
    },
    /// SVG path data, moved right by `shift` and then scaled, its stroke included.
    Path {
        data: &'static str,
        shift: f32,
        scale: f32,
    },
}

#[derive(Clone, Copy)]
pub enum Fill {
    Flat(Rgb),
    /// Black, with this opacity.
    Shadow(f32),
    Sheen(Sheen),
}

/// A radial gradient, measured in fractions of the outline's bounding box.
#[derive(Clone, Copy)]
pub struct Sheen {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    /// Each colour, after the fraction of the radius at which it is reached.
    pub stops: [(f32, Rgb); 2],
}

/// A line along an outline, with round ends and corners.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub color: Rgb,
    pub width: f32,
}

impl Rgb {
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl Figure {
    pub const fn filled(outline: Outline, fill: Fill) -> Self {
        Self { outline, fill: Some(fill), stroke: None }
    }

    pub const fn stroked(outline: Outline, stroke: Stroke) -> Self {
        Self { outline, fill: None, stroke: Some(stroke) }
    }
}
