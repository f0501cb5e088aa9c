"""Requests such as "could you hand me the small screwdriver": reading them, and measuring games that open with one."""
