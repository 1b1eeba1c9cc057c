"""People, animals, the law and S.A.V.E."""
