@echo off
rem What the three shortcuts share. Batch files are ASCII, since cmd reads them in a code page.
pushd "%~dp0.."
set "PATH=%~dp0comandos;%PATH%"
rem Or else typing "labirinto" could run a labirinto.py in the current folder.
set NoDefaultCurrentDirectoryInExePath=1
if not defined LANGUAGE set LANGUAGE=pt_BR
if exist "%CD%\exercicio.toml" set "LABIRINTO_EXERCISE=%CD%\exercicio.toml"
