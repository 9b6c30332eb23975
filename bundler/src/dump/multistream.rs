//! Unpacks bzip2 on all cores. That is most of the work of reading a dump, and Wikimedia's
//! multi-stream files allow it: they are independent streams of 100 pages, end to end.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Cursor, Read},
    mem,
    panic::resume_unwind,
    thread::{self, JoinHandle},
};

use bzip2::bufread::MultiBzDecoder;
use memchr::memmem;

type Reader = Box<dyn Read + Send>;

const READ_BYTES: u64 = 1 << 18;
/// A stream longer than this is taken to be the rest of the file.
const MAX_STREAM_BYTES: usize = 1 << 23;
/// A piece that unpacks to more than this is finished by the reading thread.
const MAX_AHEAD_BYTES: u64 = 1 << 23;

pub struct Multistream {
    /// `None` once all of the file is handed out.
    file: Option<Reader>,
    /// Bytes from the start of a stream that no piece has yet.
    pending: Vec<u8>,
    pieces: VecDeque<JoinHandle<Reader>>,
    current: Reader,
}

impl Multistream {
    pub fn new(file: impl Read + Send + 'static) -> Self {
        Self {
            file: Some(Box::new(file)),
            pending: Vec::new(),
            pieces: VecDeque::new(),
            current: Box::new(io::empty()),
        }
    }

    /// The next run of whole streams, still packed.
    fn next_piece(&mut self) -> io::Result<Option<Reader>> {
        let Some(mut file) = self.file.take() else { return Ok(None) };
        while self.pending.len() < MAX_STREAM_BYTES
            && file.by_ref().take(READ_BYTES).read_to_end(&mut self.pending)? > 0
        {
            if let Some(start @ 1..) = last_stream_start(&self.pending) {
                let rest = self.pending.split_off(start);
                self.file = Some(file);
                return Ok(Some(Box::new(Cursor::new(mem::replace(&mut self.pending, rest)))));
            }
        }
        Ok(Some(Box::new(Cursor::new(mem::take(&mut self.pending)).chain(file))))
    }
}

impl Read for Multistream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.current.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            while self.pieces.len() <= rayon::current_num_threads()
                && let Some(piece) = self.next_piece()?
            {
                self.pieces.push_back(thread::spawn(|| unpack_ahead(piece)));
            }
            let Some(piece) = self.pieces.pop_front() else { return Ok(0) };
            self.current = piece.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    }
}

/// A stream starts with `BZh`, a digit, and six bytes of π: too long a mark to occur by chance.
fn last_stream_start(packed: &[u8]) -> Option<usize> {
    let mut starts =
        memmem::rfind_iter(packed, b"\x31\x41\x59\x26\x53\x59").filter_map(|at| at.checked_sub(4));
    starts.find(|&start| packed[start..].starts_with(b"BZh"))
}

fn unpack_ahead(piece: Reader) -> Reader {
    let (mut decoder, mut ahead) = (MultiBzDecoder::new(BufReader::new(piece)), Vec::new());
    match decoder.by_ref().take(MAX_AHEAD_BYTES).read_to_end(&mut ahead) {
        Ok(_) => Box::new(Cursor::new(ahead).chain(decoder)),
        Err(error) => Box::new(Cursor::new(ahead).chain(Failure(error))),
    }
}

/// Holds back an error until what precedes it is read, so that it is reported at its place.
struct Failure(io::Error);

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
