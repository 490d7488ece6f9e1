//! The passes that move code across branches. Those that move it out of loops are in [`loops`](crate::loops).

pub mod coalesce;
pub mod common_code;
pub mod if_convert;
pub mod load_pre;
pub mod sink;
pub mod sink_stores;
