//! Internal to Landfall: legalization, instruction selection and object files.

pub mod legalize;
