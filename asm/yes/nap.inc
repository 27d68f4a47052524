; Short sleeps for the writer of a full pipe.

%ifndef NAP_INC
%define NAP_INC

extern nap_allow        ; (): until this is called, a nap is no sleep at all
extern nap_take         ; (1 if the last nap was too short, else 0)

%endif
