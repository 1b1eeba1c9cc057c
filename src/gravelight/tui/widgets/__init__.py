"""One widget a file. Outside text reaches them only as Text or Content, never as markup."""
