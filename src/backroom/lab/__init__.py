"""Simulation: many games among bots, summed up. Private."""
