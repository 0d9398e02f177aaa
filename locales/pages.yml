_version: 2
page:
  language: { en: English, es: Español }
  skip: { en: Skip to the content, es: Ir al contenido }
  navigation: { en: Site, es: Sitio }
  search: { en: Search, es: Buscar }
  search_hint: { en: Search for a topic, es: Busca un tema }
  more: { en: More, es: Más }
  workbench: { en: Workbench, es: Taller }
  bundles: { en: Bundles, es: Paquetes }
  keywords: { en: Keywords, es: Palabras clave }
  status: { en: Status, es: Estado }
error:
  not_found: { en: This page does not exist, es: Esta página no existe }
  forbidden: { en: You do not have access to this, es: No tienes acceso a esto }
  too_large: { en: That is over a limit, es: Eso supera un límite }
  too_many: { en: Too many requests, es: Demasiadas solicitudes }
  busy: { en: Minerva cannot answer just now, es: Minerva no puede responder ahora }
  internal: { en: Something went wrong, es: Algo salió mal }
  invalid: { en: This request cannot be carried out, es: No se puede atender esta solicitud }
  wait:
    one: { en: Try again in a second., es: Vuelve a intentarlo en un segundo. }
    other: { en: "Try again in %{count} seconds.", es: "Vuelve a intentarlo en %{count} segundos." }
  retry: { en: Try again, es: Reintentar }
  home: { en: Go to the front page, es: Ir a la portada }
