"""Every URL. docs/hosting.md lists them."""
