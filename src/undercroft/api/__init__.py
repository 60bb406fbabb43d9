"""What `import undercroft` offers. It wires the packages below it together."""
