//! Devices, the model store and pretrained encoders.
