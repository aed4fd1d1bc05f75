//! Line plots as inline SVG.

use plotters::prelude::*;

use crate::table::figure;

/// Told apart by the colour-blind too.
pub const COLOURS: [RGBColor; 3] =
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(190, 50, 30)];
pub const LIMIT_COLOUR: RGBColor = RGBColor(110, 110, 110);

pub struct Plot {
    pub title: String,
    pub x_name: &'static str,
    pub y_name: &'static str,
    /// One for each point. Without them the points are numbered, and not marked.
    pub x_labels: Vec<String>,
    pub lines: Vec<(&'static str, Vec<f64>)>,
    /// The height of a dashed line.
    pub limit: Option<f64>,
    pub width: u32,
}

impl Plot {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any drawing");
        svg
    }

    /// The limit, unless it lies so far above the lines that it would flatten them.
    pub fn shown_limit(&self) -> Option<f64> {
        self.limit.filter(|&limit| limit < 4.0 * self.highest())
    }

    fn highest(&self) -> f64 {
        self.lines.iter().flat_map(|(_, values)| values).copied().fold(0.0, f64::max)
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let points = self.lines.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        let (highest, limit) = (self.highest(), self.shown_limit());
        let top = if highest > 0.0 { highest.max(limit.unwrap_or(0.0)) * 1.08 } else { 1.0 };
        let last = points.max(2) as i32 - 1;
        let area = SVGBackend::with_string(svg, (self.width, 280)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .margin_right(36)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(0..last, 0.0..top)?;
        let label = |&index: &i32| match self.x_labels.get(index as usize) {
            None if self.x_labels.is_empty() => index.to_string(),
            label => label.cloned().unwrap_or_default(),
        };
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .max_light_lines(1)
            .bold_line_style(BLACK.mix(0.08))
            .label_style(("sans-serif", 15))
            .x_labels(if self.x_labels.is_empty() { 12 } else { points.clamp(2, 8) })
            .y_labels(6)
            .x_label_formatter(&label)
            .y_label_formatter(&|&value| figure(value))
            .x_desc(self.x_name)
            .y_desc(self.y_name)
            .draw()?;
        if let Some(limit) = limit {
            let ends = [(0, limit), (last, limit)];
            chart.draw_series(DashedLineSeries::new(ends, 6, 5, LIMIT_COLOUR.stroke_width(1)))?;
        }
        for ((_, values), colour) in self.lines.iter().zip(COLOURS).rev() {
            let line =
                LineSeries::new((0..).zip(values.iter().copied()), colour.filled().stroke_width(2));
            chart.draw_series(line.point_size(if self.x_labels.is_empty() { 0 } else { 3 }))?;
        }
        Ok(area.present()?)
    }
}
