//! A scene as PNG, drawn and compressed a strip at a time so that the whole is never in memory.

use std::{collections::HashMap, io::Write};

use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::{
    Picture,
    scene::{Place, Scene},
    sprite::Sprite,
    symbol::WOOD,
};

/// A board whose SVG is at most this wide is drawn at twice that, to stay sharp when it is posted.
const DOUBLED_UP_TO: u16 = 700;
/// How many rows of pixels are drawn at once.
const STRIP_ROWS: u16 = 64;

impl Picture<'_> {
    /// The picture that the SVG shows as a PNG file, 528 to 1,328 pixels a side.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "no position or title can make it panic")]
    pub fn png(&self) -> Vec<u8> {
        let painter = Painter::new(&Scene::of(self)).expect("every figure has an area");
        painter.encode().expect("writing to memory does not fail")
    }
}

/// A scene whose sprites have been drawn, and are ready to be stamped.
struct Painter {
    /// The width and the height, in pixels.
    side: u16,
    sprites: Vec<Sprite>,
    /// From the back to the front.
    stamps: Vec<Stamp>,
}

/// One use of a sprite, with the pixel that its origin goes on.
struct Stamp {
    sprite: usize,
    x: i32,
    y: i32,
}

impl Painter {
    /// Only an empty figure gives `None`.
    fn new(scene: &Scene) -> Option<Self> {
        let zoom: u16 = if scene.extent() <= DOUBLED_UP_TO { 2 } else { 1 };
        let mut sprites = Vec::new();
        let mut stamps = Vec::new();
        for bar in scene.bars() {
            stamps.push(Stamp { sprite: sprites.len(), x: 0, y: 0 });
            sprites.push(Sprite::of_bar(&bar, zoom.into())?);
        }

        let mut drawn = HashMap::new();
        for &(symbol, Place { x, y }) in &scene.symbols {
            let sprite = *drawn.entry(symbol).or_insert(sprites.len());
            if sprite == sprites.len() {
                sprites.push(Sprite::of_symbol(symbol, zoom.into())?);
            }
            stamps.push(Stamp { sprite, x: (zoom * x).into(), y: (zoom * y).into() });
        }
        Some(Self { side: zoom * scene.extent(), sprites, stamps })
    }

    fn encode(&self) -> Result<Vec<u8>, EncodingError> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.side.into(), self.side.into());
        encoder.set_color(ColorType::Rgb);
        // Compressing is most of the work. The next level takes twice as long, to save a third.
        encoder.set_deflate_compression(DeflateCompression::Level(1));
        encoder.set_filter(Filter::Up);

        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for top in (0..self.side).step_by(STRIP_ROWS.into()) {
            stream.write_all(self.strip(top).as_flattened())?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
    }

    /// Paints the rows of pixels that start at `top`.
    fn strip(&self, top: u16) -> Vec<[u8; 3]> {
        let width = usize::from(self.side);
        let rows = usize::from(STRIP_ROWS.min(self.side - top));
        let mut pixels = vec![WOOD.channels(); width * rows];
        for &Stamp { sprite, x, y } in &self.stamps {
            self.sprites[sprite].stamp(&mut pixels, width, x, y - i32::from(top));
        }
        pixels
    }
}
