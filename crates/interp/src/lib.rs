//! Internal to Landfall: the reference interpreter.
