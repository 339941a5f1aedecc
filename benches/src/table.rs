//! Markdown tables, printed row by row because a row can take a minute.

/// Stands for a variant that cannot express the case.
pub const DASH: &str = "–";

pub struct Table {
    /// Printed with the first row, so that a filter leaves no empty table behind.
    heading: Option<String>,
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        let rule = " ---: |".repeat(columns.len());
        let heading = format!("\n### {title}\n\n| | {} |\n| --- |{rule}", columns.join(" | "));
        Table { heading: Some(heading) }
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        if let Some(heading) = self.heading.take() {
            println!("{heading}");
        }
        println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
    }
}

pub fn ratio(value: Option<f64>, baseline: Option<f64>) -> String {
    // A loop that was optimised away takes no measurable time.
    let baseline = baseline.filter(|&baseline| baseline > 0.0);
    match value.zip(baseline).map(|(value, baseline)| value / baseline) {
        None => DASH.to_owned(),
        Some(ratio) if ratio < 10.0 => format!("{ratio:.3}"),
        Some(ratio) => format!("{ratio:.1}"),
    }
}
