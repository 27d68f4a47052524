; The version of every tool and of the package.

%define VERSION "0.2.0"
