//! The two jobs that need Unicode's large tables. In JavaScript the caller has done them already.

pub use imp::*;

#[cfg(not(all(feature = "js", target_arch = "wasm32")))]
mod imp {
    use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

    pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

    /// The source as UTF-8, with no byte-order mark.
    pub fn decode<R: std::io::Read>(source: R) -> Decoded<R> {
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
    }

    /// The text with each accent joined to its letter.
    #[cfg(feature = "print")]
    pub fn compose(text: &str) -> impl Iterator<Item = char> {
        unicode_normalization::UnicodeNormalization::nfc(text)
    }
}

#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod imp {
    pub type Decoded<R> = R;

    pub fn decode<R>(source: R) -> R {
        source
    }

    #[cfg(feature = "print")]
    pub fn compose(text: &str) -> impl Iterator<Item = char> {
        text.chars()
    }
}
