"""Implements the rules of the profile `calls`, independently of any HTTP library. Start at `carrier.Carrier`."""
