"""Throwaway servers, programs that play, and simulations, for tests and benchmarks alike."""
