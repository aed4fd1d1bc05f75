//! Animated GIFs.

use std::io;

use color_quant::NeuQuant;

use crate::{Color, Image};

/// The index that leaves a pixel as it was. The palette has the rest.
const UNCHANGED: u8 = 255;
/// A change of no more than this in every channel is not worth its bytes.
const TOLERANCE: u8 = 6;

/// A looping GIF in the making. Each frame stores only the pixels that changed.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    shown: Vec<Color>,
}

impl Animation {
    /// Starts one with frames of this width and height.
    pub fn new(size: [u16; 2]) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), size[0], size[1], &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![Color::CLEAR; usize::from(size[0]) * usize::from(size[1])];
        Ok(Self { encoder, size, shown })
    }

    /// Adds a frame that stays for so many hundredths of a second.
    pub fn push(&mut self, image: &Image, hundredths: u16) -> io::Result<()> {
        if image.size() != self.size.map(usize::from) {
            return Err(io::Error::other("a frame's size differs from the animation's"));
        }
        let pixels = image.pixels();
        let differs = |&index: &usize| {
            pixels[index].0.iter().zip(self.shown[index].0).any(|(a, b)| a.abs_diff(b) > TOLERANCE)
        };
        let changed: Vec<usize> = (0..pixels.len()).filter(differs).collect();
        // The quantiser needs a good many samples, however few pixels there are.
        let samples = changed.iter().cycle().take(changed.len().max(20_000));
        let samples: Vec<u8> = samples.flat_map(|&index| pixels[index].0).collect();
        let stride = (samples.len() / 160_000).clamp(1, 10) as i32;
        let palette = NeuQuant::new(stride, UNCHANGED.into(), &samples);
        let mut indices = vec![UNCHANGED; pixels.len()];
        for index in changed {
            indices[index] = palette.index_of(&pixels[index].0) as u8;
            self.shown[index] = pixels[index];
        }
        let [width, height] = self.size;
        let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
        let frame = gif::Frame {
            delay: hundredths,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_palette_pixels(width, height, indices, colors, Some(UNCHANGED))
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// The bytes of the file.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
