//! A bar for each name.

use super::canvas::{BAR_COLOUR, END, TOP, document, margin, text};
use crate::render::numbers::{both_ways, grouped};

/// A longer chart keeps both ends, since the rarest are the ones that people look for.
const LIKELIEST: usize = 20;
const RAREST: usize = 40;

/// One bar across for each name, with its chance at its end, since a rare one has no length.
pub fn named_bars(title: &str, subtitle: &str, mut bars: Vec<(String, f64)>) -> String {
    const ROW: f64 = 24.0;
    const LENGTH: f64 = 300.0;
    let mut subtitle = subtitle.to_owned();
    if bars.len() > LIKELIEST + RAREST {
        subtitle += &format!(". Of {}, those that can happen", grouped(bars.len()));
        bars.retain(|&(_, chance)| chance > 0.0);
        bars.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    }
    if bars.len() > LIKELIEST + RAREST {
        subtitle += &format!(": the {LIKELIEST} likeliest, then the {RAREST} rarest");
        bars.drain(LIKELIEST..bars.len() - RAREST);
    }
    let bottom = TOP + ROW * bars.len() as f64;
    let (start, mut parts) = (margin(bars.iter().map(|bar| &bar.0)).max(200.0), Vec::new());
    let longest = bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
    for (row, &(ref name, chance)) in bars.iter().enumerate() {
        let (top, length) = (TOP + ROW * row as f64, LENGTH * chance / longest);
        parts.extend([
            text(start - 8.0, top + 16.0, END, name),
            format!(
                r#"<rect x="{start}" y="{}" width="{length:.1}" height="18" fill="{BAR_COLOUR}"/>"#,
                top + 3.0
            ),
            text(start + length + 8.0, top + 16.0, "", &both_ways(chance)),
        ]);
    }
    parts.push(format!(r##"<path d="M{start} {TOP}V{bottom}" stroke="#222"/>"##));
    document(title, &subtitle, [start + 2.0 * LENGTH, bottom + ROW], &parts)
}
