"""The files that the product stores: their schemas, the migrations of older versions, and the examples."""
