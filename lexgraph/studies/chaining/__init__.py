"""The studies of Ramiro, Srinivasan, Malt & Xu (2018). Each module adds its part to a `Study`."""
