use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Resolvers, Tree},
};

use super::Picture;

/// A board whose SVG is at most this wide is drawn at twice that, to stay sharp when it is posted.
const DOUBLED_UP_TO: u16 = 700;

impl Picture<'_> {
    /// The SVG as a PNG file, 528 to 1,328 pixels a side.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "no position or title can make it panic")]
    pub fn png(&self) -> Vec<u8> {
        let tree = Tree::from_str(&self.svg(), &Options::default(), &Resolvers::default())
            .expect("the SVG is well formed");
        let scale: u16 = if self.extent() <= DOUBLED_UP_TO { 2 } else { 1 };
        let pixels = u32::from(scale * self.extent());
        let mut canvas = Pixmap::new(pixels, pixels).expect("a board has an area");
        let zoom = Transform::from_scale(scale.into(), scale.into());
        resvg::render(&tree, zoom, &mut canvas.as_mut());
        canvas.encode_png().expect("writing to memory does not fail")
    }
}
