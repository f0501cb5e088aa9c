"""Everything that exists only for speed. No private operator of torch or Accelerate is used elsewhere."""
