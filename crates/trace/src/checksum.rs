//! The checksum of links and tokens, which also serves as a hash that is the same on every platform.

use crc::{CRC_32_ISO_HDLC, Crc};

/// The CRC-32 of gzip. It has one table of 1 kB, where the fastest crates add 16 kB to the download.
pub(crate) static CRC32: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
