pub mod sweeps; // in a folder
