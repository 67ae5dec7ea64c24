//! C and C++ get the same grade and the same help from an old compiler and a new one.
