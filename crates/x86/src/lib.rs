//! Internal to Landfall: x86 machine IR, register allocation, frames and encoding.
