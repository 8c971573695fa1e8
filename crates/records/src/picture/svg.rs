//! A scene as SVG: each symbol is defined once, and used wherever it occurs.

use std::{
    collections::HashSet,
    fmt::{self, Display, Formatter},
};

use super::{
    Picture,
    figure::{Figure, Fill, Outline, Rgb, Sheen, Stroke},
    scene::{Bar, Place, Scene},
    symbol::{INK, Symbol, WOOD},
};

impl Picture<'_> {
    /// An SVG document with no script and no reference to anything outside it.
    #[must_use]
    pub fn svg(&self) -> String {
        let scene = Scene::of(self);
        fmt::from_fn(|f| document(f, &scene, self.title)).to_string()
    }
}

fn document(f: &mut Formatter<'_>, scene: &Scene, title: &str) -> fmt::Result {
    let extent = scene.extent();
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
    writeln!(f, r#"width="{extent}" height="{extent}" viewBox="0 0 {extent} {extent}">"#)?;
    writeln!(f, "<title>{}</title>", escaped(title))?;

    writeln!(f, "<defs>")?;
    let mut defined = HashSet::new();
    for &(symbol, _) in &scene.symbols {
        if defined.insert(symbol) {
            define(f, symbol)?;
        }
    }
    writeln!(f, "</defs>")?;

    writeln!(f, r#"<rect width="{extent}" height="{extent}" fill="{WOOD}"/>"#)?;
    write!(f, r#"<path fill="{INK}" d=""#)?;
    for Bar { left, top, width, height } in scene.bars() {
        write!(f, "M{left} {top}h{width}v{height}h-{width}z")?;
    }
    writeln!(f, r#""/>"#)?;

    writeln!(f, r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
    for (symbol, Place { x, y }) in &scene.symbols {
        write!(f, r##"<use href="#{symbol}" x="{x}" y="{y}""##)?;
        if matches!(
            symbol,
            Symbol::Zone | Symbol::Proposal | Symbol::Forbidden | Symbol::Winning | Symbol::Last
        ) {
            write!(f, r#" class="{symbol}""#)?;
        }
        writeln!(f, "/>")?;
    }
    writeln!(f, "</g></svg>")
}

fn define(f: &mut Formatter<'_>, symbol: Symbol) -> fmt::Result {
    write!(f, r#"<g id="{symbol}">"#)?;
    for Figure { outline, fill, stroke } in symbol.figures() {
        if let Some(Fill::Sheen(sheen)) = fill {
            define_sheen(f, symbol, sheen)?;
        }
        match outline {
            Outline::Circle { x, y, radius } => {
                write!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
            }
            Outline::Path { data, shift, scale } => {
                write!(f, r#"<path d="{data}" transform="scale({scale})translate({shift})""#)?;
            }
        }
        match fill {
            Some(Fill::Flat(color)) => write!(f, r#" fill="{color}""#)?,
            Some(Fill::Shadow(opacity)) => write!(f, r#" fill="black" opacity="{opacity}""#)?,
            Some(Fill::Sheen(_)) => write!(f, r#" fill="url(#{symbol}-sheen)""#)?,
            None => {}
        }
        if let Some(Stroke { color, width }) = stroke {
            write!(f, r#" stroke="{color}" stroke-width="{width}""#)?;
        }
        write!(f, "/>")?;
    }
    writeln!(f, "</g>")
}

fn define_sheen(f: &mut Formatter<'_>, symbol: Symbol, sheen: Sheen) -> fmt::Result {
    let Sheen { x, y, radius, stops } = sheen;
    write!(f, r#"<radialGradient id="{symbol}-sheen" cx="{x}" cy="{y}" r="{radius}">"#)?;
    for (offset, color) in stops {
        write!(f, r#"<stop offset="{offset}" stop-color="{color}"/>"#)?;
    }
    write!(f, "</radialGradient>")
}

impl Display for Rgb {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// `text` as XML character data. XML has no way to write most control characters.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_str(" "),
            _ => c.fmt(f),
        })
    })
}
