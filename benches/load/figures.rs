//! Figures that are taken several times, and shown as a median and a range.

use std::fmt;

/// Each name and its values, in the order that the names first came.
#[derive(Default)]
pub struct Figures(Vec<(String, Vec<f64>)>);

impl Figures {
    pub fn add(&mut self, name: &str, value: f64) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, values)) => {
                values.push(value);
                values.sort_by(f64::total_cmp);
            }
            None => self.0.push((name.to_owned(), vec![value])),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:44} {:>8} {:>8} {:>8}", "", "median", "least", "most")?;
        for (name, values) in &self.0 {
            let last = values.len() - 1;
            let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
            let (least, most) = (values[0], values[last]);
            let decimals = if median < 100.0 { 3 } else { 0 };
            writeln!(f, "{name:44} {median:8.decimals$} {least:8.decimals$} {most:8.decimals$}")?;
        }
        Ok(())
    }
}
