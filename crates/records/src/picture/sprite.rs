//! Symbols and lines as pixels.

use kurbo::{BezPath, PathEl};
use tiny_skia::{
    Color, FillRule, GradientStop, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    Point, PremultipliedColorU8, RadialGradient, Rect, Shader, SpreadMode, Transform,
};

use super::{
    figure::{Figure, Fill, Outline, Rgb, Sheen, Stroke},
    scene::Bar,
    symbol::{INK, Symbol},
};

/// Something that has been drawn once, to be stamped many times.
pub struct Sprite {
    pixels: Pixmap,
    /// Where the pixels lie, around its origin.
    bounds: IntRect,
}

/// A path in pixels, and what fills it.
struct Layer {
    path: Path,
    shader: Shader<'static>,
}

impl Sprite {
    /// Draws `symbol` at `zoom` pixels to the unit. Only an empty figure gives `None`.
    pub fn of_symbol(symbol: Symbol, zoom: f32) -> Option<Self> {
        let mut layers = Vec::new();
        for figure in symbol.figures() {
            layers.extend(Layer::all(&figure, zoom)?);
        }
        Self::of_layers(layers)
    }

    /// Draws one of the board's lines, with the picture's corner as its origin.
    pub fn of_bar(bar: &Bar, zoom: f32) -> Option<Self> {
        let outline =
            PathBuilder::from_rect(Rect::from_xywh(bar.left, bar.top, bar.width, bar.height)?);
        let path = outline.transform(Transform::from_scale(zoom, zoom))?;
        Self::of_layers(vec![Layer { path, shader: Shader::SolidColor(INK.into()) }])
    }

    fn of_layers(layers: Vec<Layer>) -> Option<Self> {
        let corners = layers.iter().flat_map(|layer| layer.path.points()).copied();
        let covered = Rect::from_points(&corners.collect::<Vec<_>>())?;
        let (left, top) = (covered.left().floor(), covered.top().floor());
        let bounds = Rect::from_ltrb(left, top, covered.right(), covered.bottom())?.round_out()?;

        let mut pixels = Pixmap::new(bounds.width(), bounds.height())?;
        let into_bounds = Transform::from_translate(-left, -top);
        for Layer { path, shader } in layers {
            let paint = Paint { shader, ..Paint::default() };
            pixels.fill_path(&path, &paint, FillRule::Winding, into_bounds, None);
        }
        Some(Self { pixels, bounds })
    }

    /// Draws the sprite over rows of `width` opaque pixels, with its origin at `x` and `y`.
    ///
    /// It must fit between their ends, but may stick out above and below. This is several times as
    /// quick as `Pixmap::draw_pixmap`, which sets up a pipeline for each call.
    pub fn stamp(&self, canvas: &mut [[u8; 3]], width: usize, x: i32, y: i32) {
        let left = usize::try_from(x + self.bounds.left()).expect("the margins hold every symbol");
        let top = y + self.bounds.top();
        let rows_above = usize::try_from(-top).unwrap_or(0);
        let rows_clear = usize::try_from(top).unwrap_or(0);

        let own_rows = self.pixels.pixels().chunks_exact(self.pixels.width() as usize);
        let canvas_rows = canvas.chunks_exact_mut(width);
        for (own_row, canvas_row) in own_rows.skip(rows_above).zip(canvas_rows.skip(rows_clear)) {
            for (&over, under) in own_row.iter().zip(&mut canvas_row[left..]) {
                blend(over, under);
            }
        }
    }
}

/// Porter and Duff's "source over".
#[expect(clippy::cast_possible_truncation, reason = "a share of a byte fits in one")]
fn blend(over: PremultipliedColorU8, under: &mut [u8; 3]) {
    let showing = u16::from(u8::MAX - over.alpha());
    let mix = |over: u8, under: u8| over + ((u16::from(under) * showing + 127) / 255) as u8;
    *under = [mix(over.red(), under[0]), mix(over.green(), under[1]), mix(over.blue(), under[2])];
}

impl Layer {
    /// A figure's fill, and then its stroke.
    fn all(figure: &Figure, zoom: f32) -> Option<Vec<Self>> {
        let (outline, transform) = match figure.outline {
            Outline::Circle { x, y, radius } => {
                (PathBuilder::from_circle(x, y, radius)?, Transform::identity())
            }
            Outline::Path { data, shift, scale } => {
                (parse(data)?, Transform::from_scale(scale, scale).pre_translate(shift, 0.0))
            }
        };
        let to_pixels = transform.post_scale(zoom, zoom);

        let mut layers = Vec::new();
        if let Some(fill) = figure.fill {
            let path = outline.clone().transform(to_pixels)?;
            let shader = match fill {
                Fill::Flat(color) => Shader::SolidColor(color.into()),
                Fill::Shadow(alpha) => Shader::SolidColor(Color::from_rgba(0.0, 0.0, 0.0, alpha)?),
                Fill::Sheen(sheen) => gradient(sheen, path.bounds())?,
            };
            layers.push(Self { path, shader });
        }
        if let Some(Stroke { color, width }) = figure.stroke {
            let pen = tiny_skia::Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Default::default()
            };
            let path = outline.stroke(&pen, to_pixels.sx)?.transform(to_pixels)?;
            layers.push(Self { path, shader: Shader::SolidColor(color.into()) });
        }
        Some(layers)
    }
}

fn gradient(sheen: Sheen, bounds: Rect) -> Option<Shader<'static>> {
    let centre = Point::from_xy(sheen.x, sheen.y);
    let stops = sheen.stops.map(|(offset, color)| GradientStop::new(offset, color.into()));
    let stretch = Transform::from_bbox(bounds.to_non_zero_rect()?);
    RadialGradient::new(centre, 0.0, centre, sheen.radius, stops.into(), SpreadMode::Pad, stretch)
}

/// Reads SVG path data.
#[expect(clippy::cast_possible_truncation, reason = "a glyph's coordinates have a few digits")]
fn parse(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for element in BezPath::from_svg(data).ok()? {
        match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(via, to) => {
                path.quad_to(via.x as f32, via.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::CurveTo(one, two, to) => {
                let [one, two, to] = [one, two, to].map(|at| (at.x as f32, at.y as f32));
                path.cubic_to(one.0, one.1, two.0, two.1, to.0, to.1);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

impl From<Rgb> for Color {
    fn from(color: Rgb) -> Self {
        let [red, green, blue] = color.channels();
        Self::from_rgba8(red, green, blue, u8::MAX)
    }
}
