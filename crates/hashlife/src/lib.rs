//! A multi-threaded HashLife engine with a hard memory cap.
