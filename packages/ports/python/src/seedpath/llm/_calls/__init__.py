"""The rule of `calls`, for any carrier. It knows no HTTP library. Start at `carrier.Carrier`."""
