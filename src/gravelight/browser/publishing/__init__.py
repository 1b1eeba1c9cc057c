"""Making one HTML file of the app. `in_page` is what runs inside that file."""
