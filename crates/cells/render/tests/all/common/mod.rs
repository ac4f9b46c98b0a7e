//! Reading pictures back.

/// The red, green and blue of every pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![[0; 3]; reader.output_buffer_size().unwrap() / 3];
        let info = reader.next_frame(pixels.as_flattened_mut()).unwrap();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The `(x, y)` of the pixels that pass `test`, row by row.
    pub fn find(&self, test: impl Fn([u8; 3]) -> bool) -> Vec<(usize, usize)> {
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        all.filter(|&(x, y)| test(self.at(x, y))).collect()
    }
}

pub const WHITE: [u8; 3] = [255; 3];

/// Whether this is the colour of a board's edge or of a curve.
pub fn is_blue([red, _, blue]: [u8; 3]) -> bool {
    blue.saturating_sub(red) > 100
}
